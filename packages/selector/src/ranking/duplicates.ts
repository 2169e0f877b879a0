import { areNearDuplicates, descriptionOf } from "../confidence/description.ts";
import { catalogueRarity } from "../scoring/clues.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import type { Candidate } from "./candidates.ts";

/** In a larger catalogue, the words of a group of near-duplicates are still rare. */
const MOST_SKILLS_PER_COPY = 5;

/**
 * Near-duplicates that fill much of a catalogue make their own words look common. This gives their
 * word scores back the rarity that they would have if the group were one skill.
 */
export function countDuplicatesOnce(
  contenders: readonly Candidate<IndexedSkill>[],
  size: number,
): void {
  if (size > MOST_SKILLS_PER_COPY * contenders.length) return;
  const descriptions = contenders.map(({ skill }) => descriptionOf(skill));
  for (const candidate of contenders) {
    const own = descriptionOf(candidate.skill);
    const copies = descriptions.filter((other) => areNearDuplicates(own, other)).length;
    if (copies < 2 || size > MOST_SKILLS_PER_COPY * copies) continue;

    const asOne = catalogueRarity({ count: 1, prominent: 1 }, size - copies + 1);
    const factor = asOne / catalogueRarity({ count: copies, prominent: copies }, size);
    for (const part of ["words", "strongest", "inContent", "inPairs", "described"] as const) {
      candidate[part] *= factor;
    }
    candidate.byTerm = candidate.byTerm.map((added) => added * factor);
  }
}
