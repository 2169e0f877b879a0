import { expect, test } from "vitest";
import { junitReport } from "./junit.ts";
import { markdownReport } from "./markdown.ts";
import { describeTest, testReport } from "./test-report.ts";

const scorer = "words-1";
const result = (message: string, outcome, more = {}) => ({
  scenario: { kind: "selection", id: message, skill: "tea", message, shouldSelect: true },
  verdict: outcome === "missed" ? "fail" : "pass",
  outcome,
  why: "because",
  ...more,
});
const everyFormat = (report) => [describeTest, markdownReport, junitReport].map((as) => as(report));

test("a regression that still passes fails every report, which says what changed", () => {
  const after = result("steep", "offered", { leader: { name: "coffee", score: 3 } });
  const changes = { regressions: [{ before: result("steep", "loaded"), after }], fixes: [] };

  const report = testReport({ scorer, results: [after], changes, problems: [] });

  expect(report.passed).toBe(false);
  expect(junitReport(report)).toContain('failures="1"');
  expect(markdownReport(report)).toContain("## Skill tests failed");
  for (const text of everyFormat(report)) {
    expect(text).toContain("loaded to offered, first place lost to coffee");
    expect(text).toContain(scorer);
  }
});

test("a failure that is no regression is listed, and fails no report", () => {
  const changes = { regressions: [], fixes: [] };

  const report = testReport({
    scorer,
    results: [result("steep", "missed")],
    changes,
    problems: [],
  });

  expect(report.passed).toBe(true);
  expect(junitReport(report)).toContain('failures="0" errors="0" skipped="1"');
  for (const text of everyFormat(report)) expect(text).toMatch(/no regression.*missed: because/s);
});

test("the summary says how many passes are only offers", () => {
  const results = [result("steep", "offered"), result("brew", "loaded")];

  expect(describeTest(testReport({ scorer, results, problems: [] }))).toContain(
    "2 of 2 scenarios passed. In 1 of those the skill is offered, not loaded.",
  );
});
