import type { VectorLookup } from "../meaning/vectors.ts";
import { planSelection } from "../planning/plan.ts";
import type { PlanSource } from "../planning/types.ts";
import type { MessageToGroup } from "./group-messages.ts";

/** How many of a group's messages are scored. The most typical come first. */
const SAMPLED = 5;
/** The mean confidence over those messages at which a skill is suggested. */
const PROBABLE = 0.3;

/** The skill that a group of messages probably wants, or null if the catalogue has none for it. */
export function probableSkill(source: PlanSource, group: readonly MessageToGroup[]): string | null {
  const sample = group.slice(0, SAMPLED);
  const means = new Map<string, number>();
  for (const one of sample) {
    const scored = { ...source, vectors: vectorsFor(one, source.vectors) };
    const { selected, considered } = planSelection(scored, { message: one.message }).plan;
    for (const { name, confidence } of [...selected, ...considered]) {
      means.set(name, confidence / sample.length + (means.get(name) ?? 0));
    }
  }
  const [best] = [...means].sort(([, a], [, b]) => b - a);
  return best && best[1] >= PROBABLE ? best[0] : null;
}

/** A message has only the vector of its whole text, which also stands in for any part of it. */
function vectorsFor(
  { vector }: MessageToGroup,
  ofSkills: VectorLookup | undefined,
): VectorLookup | undefined {
  return vector && ofSkills && ((text) => ofSkills(text) ?? vector);
}
