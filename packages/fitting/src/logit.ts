import type { Features } from "@skillplane/selector/fitting";
import { Matrix, solve } from "ml-matrix";

/** One training case for a conditional logit: options, of which at least one is right. */
export interface ChoiceSet {
  options: { features: Features; isRight: boolean }[];
  weight: number;
}

interface DenseChoiceSet {
  values: Float64Array[];
  isRight: boolean[];
  weight: number;
}

const RIDGE = 0.3;
const MOST_STEPS = 50;
const TOLERANCE = 1e-3;
const DIGITS = 3;

/** A yes or no, as a choice between the features and nothing. Its fit is a logistic regression. */
export function yesOrNo(features: Features, isYes: boolean, weight: number): ChoiceSet {
  const options = [
    { features, isRight: isYes },
    { features: {}, isRight: !isYes },
  ];
  return { options, weight };
}

/**
 * Conditional logit by Newton's method: the weights under which a softmax over each choice's options
 * gives the right ones most probability. A feature that is always 0 gets no weight.
 */
export function fitLogit(choices: readonly ChoiceSet[]): Features {
  const names = featureNames(choices);
  const packed = choices.map(({ options, weight }) => ({
    values: options.map(({ features }) => Float64Array.from(names, (name) => features[name] ?? 0)),
    isRight: options.map(({ isRight }) => isRight),
    weight,
  }));

  const weights = names.map(() => 0);
  for (let count = 0; count < MOST_STEPS; count++) {
    const step = newtonStep(packed, weights);
    for (const [at, change] of step.entries()) weights[at] = (weights[at] as number) + change;
    if (step.every((change) => Math.abs(change) < TOLERANCE)) {
      return Object.fromEntries(names.map((name, at) => [name, rounded(weights[at] as number)]));
    }
  }
  throw new Error(`The fit of ${names.join(", ")} did not converge.`);
}

export function rounded(value: number, digits = DIGITS): number {
  return Number(value.toFixed(digits));
}

function featureNames(choices: readonly ChoiceSet[]): string[] {
  const isUsed = new Map<string, boolean>();
  for (const { features } of choices.flatMap(({ options }) => options)) {
    for (const name in features) isUsed.set(name, isUsed.get(name) || features[name] !== 0);
  }
  return [...isUsed.keys()].filter((name) => isUsed.get(name));
}

function newtonStep(choices: readonly DenseChoiceSet[], weights: number[]): number[] {
  const size = weights.length;
  const gradient = Float64Array.from(weights, (weight) => -RIDGE * weight);
  const curvature = weights.map(() => new Float64Array(size));
  const mean = new Float64Array(size);
  const deviation = new Float64Array(size);

  for (const { values, isRight, weight } of choices) {
    const odds = values.map((option) => Math.exp(inner(option, weights)));
    const total = odds.reduce((sum, own) => sum + own, 0);
    const right = odds.reduce((sum, own, at) => (isRight[at] ? sum + own : sum), 0);
    mean.fill(0);
    for (const [at, option] of values.entries()) addTo(mean, option, (odds[at] as number) / total);

    for (const [at, option] of values.entries()) {
      const own = odds[at] as number;
      deviation.set(option);
      addTo(deviation, mean, -1);
      if (isRight[at]) addTo(gradient, deviation, (weight * own) / right);
      for (let row = 0; row < size; row++) {
        const factor = ((weight * own) / total) * (deviation[row] as number);
        addTo(curvature[row] as Float64Array, deviation, factor);
      }
    }
  }
  const damped = Matrix.eye(size, size, RIDGE).add(new Matrix(curvature));
  return solve(damped, Matrix.columnVector([...gradient])).to1DArray();
}

function inner(values: Float64Array, weights: number[]): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++)
    sum += (values[at] as number) * (weights[at] as number);
  return sum;
}

function addTo(sum: Float64Array, values: Float64Array, factor: number): void {
  for (let at = 0; at < sum.length; at++) {
    sum[at] = (sum[at] as number) + factor * (values[at] as number);
  }
}
