import { areNearDuplicates, descriptionOf } from "../confidence/description.ts";
import { catalogueRarity } from "../scoring/query-terms.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import type { RankingCandidate } from "./retriever.ts";

/** Near-duplicates are corrected for only when they are at least one in this many skills. */
const MOST_SKILLS_PER_COPY = 5;

/**
 * Near-duplicates that fill much of a catalogue make their own words look common. This gives their
 * word scores back the rarity that they would have if the group were one skill.
 */
export function countDuplicatesOnce(
  topCandidates: readonly RankingCandidate<IndexedSkill>[],
  size: number,
): void {
  if (size > MOST_SKILLS_PER_COPY * topCandidates.length) return;
  const descriptions = topCandidates.map(({ skill }) => descriptionOf(skill));
  for (const candidate of topCandidates) {
    const own = descriptionOf(candidate.skill);
    const copies = descriptions.filter((other) => areNearDuplicates(own, other)).length;
    if (copies < 2 || size > MOST_SKILLS_PER_COPY * copies) continue;

    const asOne = catalogueRarity({ documentFrequency: 1, prominent: 1 }, size - copies + 1);
    const factor = asOne / catalogueRarity({ documentFrequency: copies, prominent: copies }, size);
    for (const part of ["words", "strongest", "inContent", "inPairs", "described"] as const) {
      candidate[part] *= factor;
    }
    candidate.byTerm = candidate.byTerm.map((added) => added * factor);
  }
}
