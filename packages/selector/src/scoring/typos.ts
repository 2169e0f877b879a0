import { isEnglishWord } from "../text/everyday.ts";
import { compareNames } from "../text/order.ts";
import { termOf } from "../text/term.ts";
import type { Corrector } from "./mentions.ts";
import type { Scope } from "./scope.ts";
import { isCorrectable, spellingTerm, swaps } from "./spelling.ts";
import type { IndexedSkill } from "./types.ts";

/** The word of a name or summary that is nearest to a folded spelling, and of those the commonest. */
function correct(word: string, scope: Scope<IndexedSkill>): string | undefined {
  const guesses = [
    ...scope.spellingsNear(word),
    ...swaps(word).map((swapped) => [swapped, 1] as const),
  ];
  const [best] = guesses
    .map(([name, typos]) => ({
      name,
      typos,
      holders: scope.holdersOf(spellingTerm(name))?.count ?? 0,
    }))
    .filter(({ holders }) => holders > 0)
    .sort((a, b) => a.typos - b.typos || b.holders - a.holders || compareNames(a, b));
  return best?.name;
}

/** Each look-up costs as much as scoring a few words, and a message with more is in another language. */
const MOST_LOOK_UPS = 6;

/** Corrects the first few words of one message that are neither English nor in any skill. */
export function correctorFor(scope: Scope<IndexedSkill>): Corrector {
  let lookUps = 0;
  return (term, word) => {
    if (lookUps === MOST_LOOK_UPS || scope.holdersOf(term)) return undefined;
    if (!isCorrectable(word) || isEnglishWord(word)) return undefined;
    lookUps++;
    const correction = correct(word, scope);
    return correction && termOf(correction);
  };
}
