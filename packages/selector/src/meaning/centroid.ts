import { combine, dot, type Vector } from "./vectors.ts";

/** The regression's target for the similarity to the description. For each example it is 1. */
const DESCRIPTION_TARGET = 1.4;
/** The larger this is, the closer the centroid comes to a plain mean of the texts. */
const RIDGE = 1.5;

/**
 * The direction that is about equally near to all of a skill's texts, by ridge regression. A plain
 * mean would let twenty reports of one request crowd out the description and the other examples.
 */
export function centroidOf(description: Vector, examples: readonly Vector[]): Vector {
  if (examples.length === 0) return description;
  const texts = [description, ...examples];
  const targets = [DESCRIPTION_TARGET, ...examples.map(() => 1)];
  const weights = solveRidge(similaritiesAmong(texts), targets);
  return combine(texts.map((text, at) => [text, weights[at] as number]));
}

function similaritiesAmong(texts: readonly Vector[]): number[][] {
  const rows: number[][] = [];
  for (const [at, text] of texts.entries()) {
    // The matrix is symmetric, so the rows above already hold the start of this one.
    rows.push(texts.map((other, column) => rows[column]?.[at] ?? dot(text, other)));
  }
  return rows;
}

/** Solves `(similarities + RIDGE × identity) × weights = targets` by Gauss-Jordan elimination. */
function solveRidge(similarities: readonly number[][], targets: readonly number[]): number[] {
  const size = targets.length;
  const rows = similarities.map((row, at) => [
    ...row.with(at, (row[at] as number) + RIDGE),
    targets[at] as number,
  ]);
  // The ridge keeps every pivot well above 0, so no rows need to be swapped.
  for (const [at, pivotRow] of rows.entries()) {
    for (const row of rows) {
      if (row === pivotRow) continue;
      const factor = (row[at] as number) / (pivotRow[at] as number);
      for (let column = at; column <= size; column++) {
        row[column] = (row[column] as number) - factor * (pivotRow[column] as number);
      }
    }
  }
  return rows.map((row, at) => (row[size] as number) / (row[at] as number));
}
