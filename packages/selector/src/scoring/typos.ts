import { isEnglishWord } from "../text/everyday.ts";
import { compareNames } from "../text/order.ts";
import { termOf } from "../text/term.ts";
import type { Corrector } from "./message-terms.ts";
import type { OverlayIndex } from "./overlay-index.ts";
import { isCorrectable, spellingTerm, swaps } from "./spelling.ts";
import type { IndexedSkill } from "./types.ts";

/** The word of a name or summary that is nearest to a folded spelling, and of those the commonest. */
function correct(word: string, index: OverlayIndex<IndexedSkill>): string | undefined {
  const guesses = [
    ...index.spellingsNear(word),
    ...swaps(word).map((swapped) => [swapped, 1] as const),
  ];
  const [best] = guesses
    .map(([name, typos]) => ({
      name,
      typos,
      frequency: index.postingsOf(spellingTerm(name))?.documentFrequency ?? 0,
    }))
    .filter(({ frequency }) => frequency > 0)
    .sort((a, b) => a.typos - b.typos || b.frequency - a.frequency || compareNames(a, b));
  return best?.name;
}

/** Corrections are slow, and a message with more unknown words is probably in another language. */
const MOST_LOOK_UPS = 6;

/** Corrects the first few words of one message that are neither English nor in any skill. */
export function correctorFor(index: OverlayIndex<IndexedSkill>): Corrector {
  let lookUps = 0;
  return (term, word) => {
    if (lookUps === MOST_LOOK_UPS || index.postingsOf(term)) return undefined;
    if (!isCorrectable(word) || isEnglishWord(word)) return undefined;
    lookUps++;
    const correction = correct(word, index);
    return correction && termOf(correction);
  };
}
