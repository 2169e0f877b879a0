import { everydayRarity, isStopTerm } from "../text/everyday.ts";
import { splitWords } from "../text/words.ts";
import type { Scope } from "./scope.ts";
import { findPhrases } from "./triggers.ts";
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

export function cluesOf(message: string, scope: Scope<IndexedSkill>): Clue[] {
  const clues = new Map<string, Clue>();
  for (const { term, start, end } of splitWords(message.slice(0, 600))) {
    if (isStopTerm(term) || clues.has(term)) continue;
    const { holders, prominent } = scope.spread(term);
    const rarity = Math.log((scope.size + 1) / ((holders + prominent) / 2 + 0.5));
    const worth = (3 * everydayRarity(term) * rarity) / Math.log(scope.size + 1);
    if (holders > 0) clues.set(term, { term, typed: message.slice(start, end), worth });
  }
  if (scope.hasPhrases) {
    for (const { term, start, end } of findPhrases(message, (t) => scope.spread(t).holders > 0)) {
      clues.set(term, { term, typed: message.slice(start, end), worth: THRESHOLD });
    }
  }
  return [...clues.values()];
}
