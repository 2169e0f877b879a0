import type { ComparedMeasure } from "@skillplane/contracts";
import { type Moments, meanOf, momentsOf, type Rollup, scoreMeasures } from "./rollup.ts";

/** For 99% intervals: with five measures side by side, noise gets a verdict one time in twenty. */
const Z = 2.576;
/** Below this, a mean is too far from normally distributed. */
const MIN_SAMPLES = 30;
/** Sums of equal values differ by this share through rounding alone. */
const ROUNDING = 1e-9;

type Interval = ComparedMeasure["interval"];

interface Measure {
  name: string;
  interval(base: Moments, candidate: Moments): Interval;
  lowerIsBetter?: boolean;
}

const MEASURES: Measure[] = [
  { name: "successRate", interval: betweenRates },
  { name: "validationRate", interval: betweenRates },
  { name: "latencyMs", interval: betweenMeans, lowerIsBetter: true },
  { name: "tokens", interval: betweenMeans, lowerIsBetter: true },
];

export function compare(base: Rollup, candidate: Rollup): ComparedMeasure[] {
  const scores = scoreMeasures({ ...base, ...candidate }).map((name) => ({
    name,
    interval: betweenMeans,
  }));
  return [...MEASURES, ...scores].map((measure) =>
    compareOne(measure, momentsOf(base, measure.name), momentsOf(candidate, measure.name)),
  );
}

function compareOne(measure: Measure, base: Moments, candidate: Moments): ComparedMeasure {
  const [from, to] = [meanOf(base), meanOf(candidate)];
  const difference = from === null || to === null ? null : to - from;
  const interval = difference === null ? null : measure.interval(base, candidate);
  return {
    measure: measure.name,
    base: { value: from, samples: base[0] },
    candidate: { value: to, samples: candidate[0] },
    difference,
    interval,
    verdict: verdictOn(interval, measure),
  };
}

function verdictOn(
  interval: Interval,
  { lowerIsBetter = false }: Measure,
): ComparedMeasure["verdict"] {
  if (!interval || (interval.low <= 0 && interval.high >= 0)) return "inconclusive";
  const isLower = interval.high < 0;
  return isLower === lowerIsBetter ? "better" : "worse";
}

/** Newcombe's method, which holds for small samples and for rates near 0 or 1. */
function betweenRates(base: Moments, candidate: Moments): Interval {
  const [from, to] = [wilson(base), wilson(candidate)];
  const difference = to.rate - from.rate;
  return {
    low: difference - Math.hypot(to.rate - to.low, from.high - from.rate),
    high: difference + Math.hypot(to.high - to.rate, from.rate - from.low),
  };
}

function wilson([count, successes]: Moments): { rate: number; low: number; high: number } {
  const rate = successes / count;
  const centre = (successes + Z ** 2 / 2) / (count + Z ** 2);
  const reach = (Z * Math.sqrt(successes * (1 - rate) + Z ** 2 / 4)) / (count + Z ** 2);
  return { rate, low: centre - reach, high: centre + reach };
}

/** The normal approximation, with each side's own variance. */
function betweenMeans(base: Moments, candidate: Moments): Interval {
  if (Math.min(base[0], candidate[0]) < MIN_SAMPLES) return null;
  const [from, to] = [base[1] / base[0], candidate[1] / candidate[0]];
  const noise = Z * Math.sqrt(varianceOfMean(base) + varianceOfMean(candidate));
  const reach = Math.max(noise, ROUNDING * Math.abs(from));
  return { low: to - from - reach, high: to - from + reach };
}

function varianceOfMean([count, sum, squares]: Moments): number {
  return Math.max(0, squares - sum ** 2 / count) / (count - 1) / count;
}
