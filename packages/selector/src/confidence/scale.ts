// A score and a confidence are one quantity on two scales: confidence = 1 - 2^-score.

/** The score at which a skill loads, unless its triggers or the request set another. */
export const THRESHOLD = 1;
/** The cap on an ambiguous match: enough to be offered, but under every calibrated threshold. */
export const UNSURE_SCORE = 0.8;

export function confidenceAt(score: number): number {
  return 1 - 2 ** -score;
}

/** Computed directly, since a confidence in between would round to 1 for large log-odds. */
export function scoreOfLogOdds(logOdds: number): number {
  return (Math.max(0, logOdds) + Math.log1p(Math.exp(-Math.abs(logOdds)))) / Math.LN2;
}
