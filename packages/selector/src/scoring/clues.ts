import { mentionsOf } from "./mentions.ts";
import type { Scope, Spread } from "./scope.ts";
import { doubtTerm, findPhrases, nameTerm } from "./triggers.ts";
import type { IndexedSkill } from "./types.ts";
import { THRESHOLD } from "./verdict.ts";

/** A part of the message that can add to a score. */
export interface Clue {
  term: string;
  /** As the message spells it. */
  typed: string;
  /** What it adds to a skill that holds it at full strength. */
  worth: number;
}

/** The worth of the rarest word. It sets the scale: about 2% of small talk reaches the threshold. */
const WORD_WORTH = 2.25;
const PHRASE_WORTH = THRESHOLD;
const NAME_WORTH = 2 * THRESHOLD;

/** A skill that has a term only in its content counts as this much of a holder. */
const CONTENT_HOLDER = 0.35;
/** Terms held by less than this share of a large catalogue are about equally rare. */
const RARE_SHARE = 0.002;

/** `doubts` are the terms that count against the skills that hold them. */
export function cluesOf(
  message: string,
  scope: Scope<IndexedSkill>,
): { clues: Clue[]; doubts: string[] } {
  const clues: Clue[] = [];
  const doubts: string[] = [];
  for (const { term, typed, weight } of mentionsOf(message)) {
    const doubt = doubtTerm(term);
    if (scope.spread(doubt).holders > 0) doubts.push(doubt);
    const spread = scope.spread(term);
    if (spread.holders === 0) continue;
    clues.push({ term, typed, worth: WORD_WORTH * weight * catalogueRarity(spread, scope.size) });
  }
  if (scope.hasPhrases) {
    const isHeld = (term: string): boolean => scope.spread(term).holders > 0;
    for (const { term, start, end } of findPhrases(message, isHeld)) {
      clues.push({ term, typed: message.slice(start, end), worth: PHRASE_WORTH });
    }
  }
  clues.push({ term: nameTerm(message), typed: message.trim(), worth: NAME_WORTH });
  return { clues, doubts };
}

/**
 * Inverse document frequency, scaled so that a term of one skill alone is near 1 at any size.
 * The added skills are imagined. They keep the term of a catalogue's only skill above 0, and
 * below 1, since to be unique among a handful says little.
 */
function catalogueRarity({ holders, prominent }: Spread, size: number): number {
  const floor = RARE_SHARE * size;
  const frequency = prominent + CONTENT_HOLDER * (holders - prominent);
  const rarest = Math.log((size + 7) / (1 + floor));
  return Math.min(1, Math.log((size + 4) / Math.min(size, frequency + floor)) / rarest);
}
