// A score and a confidence say the same on two scales: each further point of score halves the doubt.

/** The score at which a skill loads, unless its triggers or the request set another. */
export const THRESHOLD = 1;

export function confidenceAt(score: number): number {
  return 1 - 2 ** -score;
}

/** Not by way of the confidence, which rounds to 1 long before the score stops growing. */
export function scoreOfLogOdds(logOdds: number): number {
  return (Math.max(0, logOdds) + Math.log1p(Math.exp(-Math.abs(logOdds)))) / Math.LN2;
}
