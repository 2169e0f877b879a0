import { THRESHOLD } from "../confidence/scale.ts";
import type { ParsedQuery } from "../query/query.ts";
import { mentionsOf } from "./mentions.ts";
import type { Holders, Scope } from "./scope.ts";
import { doubtTerm, findPhrases, nameTerm, wholeMessageTerms } from "./triggers.ts";
import type { IndexedSkill } from "./types.ts";
import { correctorFor } from "./typos.ts";

/** A part of the message that can add to a score. */
export interface Clue {
  holders: Holders;
  /** As the message spells it. */
  typed: string;
  /** What it adds to a skill that holds it at full strength. */
  worth: number;
  /** Its part of the weight of the message's words. A pair or a trigger has none. */
  weight: number;
}

/** The worth of the rarest word. It sets the scale of word scores, on which the weights are fitted. */
const WORD_WORTH = 2.25;
const PHRASE_WORTH = THRESHOLD;
const NAME_WORTH = 2 * THRESHOLD;
/** More than words can add up to, so that a skill comes first for its own example. */
const EXAMPLE_WORTH = 1000;

/** A skill that has a term only in its content counts as this much of a holder. */
const CONTENT_HOLDER = 0.35;
/** Terms held by less than this share of a large catalogue are about equally rare. */
const RARE_SHARE = 0.002;

export interface Clues {
  /** The message's terms that some skill holds. */
  words: Clue[];
  /** The key phrases in the message, and the message as a name or an example. They add to a score as they are. */
  triggers: Clue[];
  /** The skills that have the message as an example, and as a counter-example. */
  example: Holders | undefined;
  counterExample: Holders | undefined;
  /** The terms that count against the skills that hold them. */
  doubts: Holders[];
  /** The terms of all the message's words. */
  terms: Set<string>;
  /** The weight of all the message's words, whether or not a skill holds them. */
  weight: number;
}

export function cluesOf({ message, passages }: ParsedQuery, scope: Scope<IndexedSkill>): Clues {
  const whole = wholeMessageTerms(message);
  const example = scope.holdersOf(whole.example);
  const clues: Clues = {
    words: [],
    triggers: triggersIn(message, example, scope),
    example,
    counterExample: scope.hasCounterExamples ? scope.holdersOf(whole.counterExample) : undefined,
    doubts: [],
    terms: new Set(),
    weight: 0,
  };
  for (const { term, typed, weight, isWord } of mentionsOf(passages, correctorFor(scope))) {
    const doubt = scope.hasCounterExamples && scope.holdersOf(doubtTerm(term));
    if (doubt) clues.doubts.push(doubt);
    if (isWord) {
      clues.terms.add(term);
      clues.weight += weight;
    }
    const holders = scope.holdersOf(term);
    if (!holders) continue;
    const worth = WORD_WORTH * weight * catalogueRarity(holders, scope.size);
    clues.words.push({ holders, typed, worth, weight: isWord ? weight : 0 });
  }
  return clues;
}

function triggersIn(
  message: string,
  example: Holders | undefined,
  scope: Scope<IndexedSkill>,
): Clue[] {
  const clues: Clue[] = [];
  function add(holders: Holders | undefined, typed: string, worth: number): void {
    if (holders) clues.push({ holders, typed, worth, weight: 0 });
  }

  if (scope.hasPhrases) {
    const isHeld = (term: string): boolean => scope.holdersOf(term) !== undefined;
    for (const { term, start, end } of findPhrases(message, isHeld)) {
      add(scope.holdersOf(term), message.slice(start, end), PHRASE_WORTH);
    }
  }
  add(scope.holdersOf(nameTerm(message)), message.trim(), NAME_WORTH);
  add(example, message.trim(), EXAMPLE_WORTH);
  return clues;
}

/**
 * Inverse document frequency, scaled so that a term of one skill alone is near 1 at any size.
 * The added skills are imagined. They keep the term of a catalogue's only skill above 0, and
 * below 1, since to be unique among a handful says little.
 */
export function catalogueRarity(
  { count, prominent }: Pick<Holders, "count" | "prominent">,
  size: number,
): number {
  const floor = RARE_SHARE * size;
  const frequency = prominent + CONTENT_HOLDER * (count - prominent);
  const rarest = Math.log((size + 7) / (1 + floor));
  return Math.min(1, Math.log((size + 4) / Math.min(size, frequency + floor)) / rarest);
}
