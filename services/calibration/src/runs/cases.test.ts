import { expect, test } from "vitest";
import { compareCases } from "./cases.ts";

const reported = (name, verdict, input?) => ({ name, verdict, input, score: 0, why: "" });
const changed = (baseline, cases) => {
  const { regressions, fixes } = compareCases(baseline, cases);
  return [regressions, fixes].map((changes) => changes.map(({ after }) => after.name));
};

test("only a turn to or from `fail` is a change", () => {
  const baseline = [reported("a", "partial"), reported("b", "fail"), reported("c", "pass")];
  const cases = [reported("a", "fail"), reported("b", "partial"), reported("c", "partial")];

  expect(changed(baseline, cases)).toEqual([["a"], ["b"]]);
});

test("a renamed case is paired by its input, unless it has none", () => {
  const baseline = [reported("a", "pass", { text: "hi" }), reported("b", "pass", {})];
  const cases = [reported("x", "fail", { text: "hi" }), reported("y", "fail", {})];

  expect(changed(baseline, cases)).toEqual([["x"], []]);
});

test("a scenario that was labelled anew is a new case", () => {
  const labelled = (shouldSelect, verdict) => ({
    ...reported("a", verdict),
    scenario: { id: "1", shouldSelect },
  });

  expect(changed([labelled(true, "pass")], [labelled(false, "fail")])).toEqual([[], []]);
});
