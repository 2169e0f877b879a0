import type { Match } from "./types.ts";

/** The score at which a skill fires. */
export const THRESHOLD = 1;

/** The share of the best score that another skill needs to fire beside it. */
const CUT = 0.7;

export type Verdict = { fires: true } | { fires: false; why: string };

/** Whether a match is good enough to select, given the best match that could be selected. */
export function judge(match: Match<unknown>, best: Match<unknown>): Verdict {
  if (match.trigger === "counter-example") {
    return { fires: false, why: "the message is one of its counter-examples" };
  }
  if (match.trigger === "example") return { fires: true };
  if (match.score === 0) return { fires: false, why: "no word of the message matches" };
  if (match.score < THRESHOLD) return { fires: false, why: "below the threshold" };
  if (match.score < CUT * best.score) return { fires: false, why: "too far behind the best match" };
  return { fires: true };
}
