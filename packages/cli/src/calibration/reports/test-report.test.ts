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

test("a scenario that only its example saves passes, and every report marks it", () => {
  const withoutExample = { verdict: "fail", outcome: "missed", why: "no word matches" };
  const results = [result("cuppa", "loaded", { savedByExample: true, withoutExample })];

  const report = testReport({ scorer, results, problems: [] });

  expect(report).toMatchObject({ passed: true, totals: { passed: 1, savedByExample: 1 } });
  expect(junitReport(report)).toContain('failures="0" errors="0" skipped="0"');
  for (const text of everyFormat(report)) {
    expect(text).toContain("saved by its example, and otherwise missed: no word matches");
  }
});

test("a regression without the example is explained by that run", () => {
  const before = result("steep", "loaded", { withoutExample: result("steep", "loaded") });
  const taken = result("steep", "offered", { why: "too far behind", wonInstead: "coffee" });
  const after = result("steep", "loaded", { withoutExample: taken });
  const changes = { regressions: [{ before, after }], fixes: [] };

  const report = testReport({ scorer, results: [after], changes, problems: [] });

  expect(report.passed).toBe(false);
  for (const text of everyFormat(report)) {
    expect(text).toContain("without its example, loaded to offered: too far behind; coffee won");
  }
});

function withAlsoFires(results, more = {}) {
  const alsoFires = [{ skill: "helper", results, outOf: results.length + 1 }];
  const changes = { regressions: [], fixes: [], alsoFires };
  return testReport({ scorer, results, changes, problems: [], ...more });
}

test("a skill that also fires fails nothing, and opens the Markdown and ends the text", () => {
  const report = withAlsoFires([result("steep", "loaded")]);

  expect(report.passed).toBe(true);
  expect(junitReport(report)).toContain('failures="0"');
  expect(markdownReport(report)).toMatch(
    /^## Skill tests passed with a warning\n\n> \[!WARNING\]\n> \*\*`helper` now also fires on 1 of 2/,
  );
  expect(describeTest(report)).toContain("0 regressions, 0 fixed, and 1 skill now also fires");
  expect(describeTest(report)).toMatch(/\nwarning: helper now also fires on 1 of 2.*\n.*$/);
});

test("on request it fails every report, unless only a model labelled its messages", () => {
  const steep = result("steep", "loaded");
  const byModel = { ...steep, scenario: { ...steep.scenario, modelLabelled: true } };

  const report = withAlsoFires([steep], { failOnAlsoFires: true });

  expect(report.passed).toBe(false);
  expect(junitReport(report)).toContain('failures="1"');
  expect(markdownReport(report)).toContain("## Skill tests failed");
  expect(describeTest(report)).toContain("error: helper now also fires");
  expect(withAlsoFires([byModel], { failOnAlsoFires: true }).passed).toBe(true);
});

test("in Markdown a message stays text, on one line", () => {
  const message = "hi `@team`\n\n# <img src=x> \u001b[31m";

  expect(markdownReport(withAlsoFires([result(message, "loaded")]))).toContain(
    "  - `` hi `@team` # <img src=x> \uFFFD[31m ``, meant for `tea`",
  );
});

test("Markdown stays short enough for a job's summary, and says what it leaves out", () => {
  const results = Array.from({ length: 5000 }, (_, n) => result(`${n} `.repeat(99), "missed"));

  const markdown = markdownReport(withAlsoFires(results));

  expect(markdown.length).toBeLessThan(20_000);
  expect(markdown).toContain("- and 4950 more");
  expect(markdown).toContain("  - and 4995 more");
});
