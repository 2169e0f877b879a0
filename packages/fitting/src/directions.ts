import { messageTexts, type VectorLookup } from "@skillplane/selector";
import { combine, type Directions, VectorSpace } from "@skillplane/selector/fitting";
import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { rounded } from "./logit.ts";
import type { LabelledTurn } from "./turns.ts";

const COMPONENTS = 3;
const DIGITS = 5;

/** `everyday` are messages on all manner of subjects. */
export function fitDirections(
  everyday: readonly string[],
  turns: readonly LabelledTurn[],
  vectors: VectorLookup,
): Directions {
  const points = new Matrix(everyday.flatMap((message) => vectors(wholeText(message)) ?? []));
  const centre = points.mean("column");
  const { eigenvectorMatrix, realEigenvalues } = new EigenvalueDecomposition(
    points.subRowVector(centre).gram(),
    { assumeSymmetric: true },
  );
  // The eigenvalues ascend.
  const components = Array.from({ length: COMPONENTS }, (_, rank) =>
    short(eigenvectorMatrix.getColumn(realEigenvalues.length - 1 - rank)),
  );
  const directions = { centre: short(centre), components, followUp: [] };
  return {
    ...directions,
    followUp: followUpDirection(turns, new VectorSpace(directions), vectors),
  };
}

/** The difference between the mean follow-up and the mean new request. */
export function followUpDirection(
  turns: readonly LabelledTurn[],
  space: VectorSpace,
  vectors: VectorLookup,
): number[] {
  const followUps = turns.filter(({ isFollowUp }) => isFollowUp).length;
  const difference = combine(
    turns.map(({ message, isFollowUp }) => [
      space.vectorOf(wholeText(message), vectors),
      isFollowUp ? 1 / followUps : -1 / (turns.length - followUps),
    ]),
  );
  return short(difference);
}

function wholeText(message: string): string {
  return messageTexts({ message })[0] ?? "";
}

function short(vector: Iterable<number>): number[] {
  return Array.from(vector, (value) => rounded(value, DIGITS));
}
