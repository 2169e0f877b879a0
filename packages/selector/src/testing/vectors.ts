import fc from "fast-check";
import directions from "../confidence/directions.json" with { type: "json" };
import { combine, DIMENSIONS } from "../meaning/vectors.ts";

const CENTRE = Float32Array.from(directions.centre);
/** About how far the real encoder's vectors lie from their mean. */
const DISTANCE_FROM_CENTRE = 0.55;

/** The same for the same seed, and nearly at right angles to any other. */
export function randomDirection(seed: number) {
  const components = fc.noBias(fc.integer({ min: -1000, max: 1000 }));
  return combine([[Float32Array.from(fc.sample(components, { seed, numRuns: DIMENSIONS })), 1]]);
}

/**
 * A stand-in for the encoder. Each topic is a pattern: texts that match the same one have a cosine
 * of about `closeness`, and all others are unrelated.
 */
export function vectorsByTopic(topics: RegExp[], closeness = 0.6) {
  const known = new Map<string, Float32Array>();
  function encode(text: string) {
    const topic = topics.findIndex((pattern) => pattern.test(text));
    const meaning = combine([
      [randomDirection(1000 + known.size), Math.sqrt(1 - closeness)],
      [randomDirection(topic), topic < 0 ? 0 : Math.sqrt(closeness)],
    ]);
    return combine([
      [CENTRE, 1],
      [meaning, DISTANCE_FROM_CENTRE],
    ]);
  }
  return (text: string) => known.get(text) ?? known.set(text, encode(text)).get(text);
}
