import type { IndexedSkill, Match } from "./types.ts";

/** The score at which a skill fires, unless its triggers set another. */
export const THRESHOLD = 1;

/** The share of the best score that another skill needs to fire beside it. */
const CUT = 0.7;

export type Verdict = { fires: true } | { fires: false; why: string };

/** Whether a match is good enough to select, given the best match that could be selected. */
export function judge(match: Match<IndexedSkill>, best: Match<unknown>): Verdict {
  if (match.trigger === "counter-example") {
    return { fires: false, why: "the message is one of its counter-examples" };
  }
  if (match.trigger === "example") return { fires: true };
  if (match.score === 0) return { fires: false, why: "no word of the message matches" };
  if (isUnderOwnThreshold(match)) {
    return { fires: false, why: `below its own threshold of ${match.skill.triggers.threshold}` };
  }
  if (match.score < (match.skill.triggers.threshold ?? THRESHOLD))
    return { fires: false, why: "below the threshold" };
  if (match.score < CUT * best.score) return { fires: false, why: "too far behind the best match" };
  return { fires: true };
}

/** Such a skill leaves the contest, so its score puts no other too far behind. */
export function isUnderOwnThreshold({
  skill,
  score,
}: {
  skill: IndexedSkill;
  score: number;
}): boolean {
  return score < (skill.triggers.threshold ?? 0);
}
