import { expect, test } from "vitest";
import { randomDirection } from "../testing/vectors.ts";
import { centroidOf } from "./centroid.ts";
import { dot } from "./vectors.ts";

const [description, common, rare] = [1, 2, 3].map(randomDirection);

test("lies nearest to the description, and about as near to each example", () => {
  const centroid = centroidOf(description, [common, rare]);

  expect(dot(centroid, centroid)).toBeCloseTo(1);
  expect(dot(centroid, description)).toBeGreaterThan(dot(centroid, common));
  expect(dot(centroid, common)).toBeCloseTo(dot(centroid, rare), 1);
});

test("is not taken over by many examples that say the same", () => {
  const centroid = centroidOf(description, [...Array(60).fill(common), rare]);

  // In a plain mean, both would be under 0.05.
  expect(dot(centroid, description)).toBeGreaterThan(0.4);
  expect(dot(centroid, rare)).toBeGreaterThan(0.25);
});
