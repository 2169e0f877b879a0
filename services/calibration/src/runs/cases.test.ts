import { expect, test } from "vitest";
import { areComparable, caseOf, compareCases } from "./cases.ts";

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

const ran = (message: string, outcome, score: number, leader?) =>
  caseOf({
    scenario: { kind: "selection", id: message, skill: "tea", message, shouldSelect: true },
    verdict: outcome === "missed" ? "fail" : "pass",
    outcome,
    score,
    leader,
    why: "",
  });

test("a lower grade or a lost first place is a regression, by a clear margin, and a higher grade a fix", () => {
  const baseline = [
    ran("demoted", "loaded", 3),
    ran("overtaken", "loaded", 2),
    ran("borderline", "offered", 0.51),
    ran("promoted", "offered", 0.9),
  ];
  const cases = [
    ran("demoted", "offered", 0.7),
    ran("overtaken", "loaded", 2, { name: "coffee", score: 9 }),
    ran("borderline", "missed", 0.5),
    ran("promoted", "loaded", 1.1),
  ];

  expect(changed(baseline, cases)).toEqual([["demoted", "overtaken"], ["promoted"]]);
});

test("runs compare only with those of the same scorer, and a client's with a client's", () => {
  const origins = [
    { reported: false, scorer: "words-1" },
    { reported: false, scorer: "hybrid-1" },
    { reported: false },
    { reported: true },
  ];

  for (const a of origins) expect(origins.filter((b) => areComparable(a, { ...b }))).toEqual([a]);
});
