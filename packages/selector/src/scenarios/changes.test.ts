import { expect, test } from "vitest";
import { changeBetween } from "./changes.ts";
import { verdictOf } from "./run.ts";

const result = (shouldSelect, [outcome, score, leader, threshold]) => ({
  scenario: { kind: "selection", shouldSelect },
  verdict: verdictOf(shouldSelect, outcome),
  outcome,
  score,
  threshold,
  leader: leader && { name: "rival", score: leader },
});

test.for([
  [true, "loaded", "pass"],
  [true, "offered", "pass"],
  [true, "missed", "fail"],
  [false, "loaded", "fail"],
  [false, "offered", "pass"],
  [false, "missed", "pass"],
])("should select: %s, and %s, is a %s", ([shouldSelect, outcome, verdict]) => {
  expect(verdictOf(shouldSelect, outcome)).toBe(verdict);
});

test.for([
  ["missed to offered", ["missed", 0.01], ["offered", 0.011], "fixes"],
  ["offered to loaded", ["offered", 0.99], ["loaded", 1], "fixes"],
  ["loaded to offered", ["loaded", 2], ["offered", 0.8], "regressions"],
  ["offered to missed", ["offered", 0.4], ["missed", 0.01], "regressions"],
  ["a skill that is gone", ["offered", 0.02], ["missed", 0], "regressions"],
  ["an opt-out", ["loaded", 2], ["missed", 2.01, undefined, null], "regressions"],
  ["a raised threshold", ["loaded", 2], ["offered", 2, undefined, 4], "regressions"],
  ["no longer a dependency", ["loaded", 0.001], ["missed", 0.001], "regressions"],
  ["first place lost clearly", ["loaded", 3], ["loaded", 1.5, 3], "regressions"],
  ["a tipped borderline case", ["loaded", 1.02], ["offered", 0.97], undefined],
  ["a tipped borderline offer", ["offered", 0.03], ["missed", 0.028], undefined],
  ["a last place in the shortlist lost", ["offered", 0.02, 1], ["missed", 0.02, 1], undefined],
  ["first place lost narrowly", ["loaded", 3], ["loaded", 2.9, 3], undefined],
  ["a rival that led before", ["offered", 0.5, 0.6], ["offered", 0.3, 3], undefined],
])("for a skill that should be selected, %s", ([, before, after, change]) => {
  expect(changeBetween(result(true, before), result(true, after))).toBe(change);
});

test.for([
  ["loading clearly", ["offered", 0.3], ["loaded", 2], "regressions"],
  ["a lowered threshold", ["offered", 0.6], ["loaded", 0.6, undefined, 0.5], "regressions"],
  ["no longer loading", ["loaded", 1], ["offered", 0.99], "fixes"],
  ["a tipped borderline case", ["offered", 0.98], ["loaded", 1.01], undefined],
  ["being offered", ["missed", 0], ["offered", 0.5], undefined],
])("for a skill that should not be selected, %s", ([, before, after, change]) => {
  expect(changeBetween(result(false, before), result(false, after))).toBe(change);
});
