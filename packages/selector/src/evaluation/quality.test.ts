import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { fired, indexOf } from "../testing/ranking.ts";
import { devQueries, devSkills, needRealInputs, realSkills } from "../testing/real-inputs.ts";
import { measure } from "./measure.ts";

beforeEach(needRealInputs);

function evaluate(skills, queries) {
  const view = indexOf(skills).view();
  const results = queries.map(({ id, query }) => ({
    id,
    selected: fired(view, query),
    ranked: view
      .rank(query)
      .top(3)
      .map(({ skill }) => skill.name),
  }));
  return measure(queries, results);
}

function samplesOf(skills, size) {
  const subset = fc.shuffledSubarray(skills, { minLength: size, maxLength: size });
  return fc.sample(fc.noBias(subset), { seed: 1, numRuns: 30 });
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test("dev-skills", () => {
  const metrics = evaluate(devSkills("dev-skills"), devQueries("dev-skills"));

  expect(metrics.hitAt1).toBeGreaterThanOrEqual(80);
  expect(metrics.recallAt3).toBeGreaterThanOrEqual(92);
  expect(metrics.selected).toBeGreaterThanOrEqual(88);
  expect(metrics.forbidden).toBeLessThanOrEqual(12);
});

test("dev-tools", () => {
  const metrics = evaluate(devSkills("dev-tools"), devQueries("dev-tools"));

  expect(metrics.hitAt1).toBeGreaterThanOrEqual(60);
  expect(metrics.selected).toBeGreaterThanOrEqual(60);
});

test("small talk seldom selects anything, whatever the catalogue's size", () => {
  const skills = devSkills("dev-chat");
  const queries = devQueries("dev-chat");
  const chatter = (catalogue) => evaluate(catalogue, queries).chatter;

  expect(chatter(skills)).toBeLessThanOrEqual(2);
  expect(chatter([...skills, ...realSkills()])).toBeLessThanOrEqual(4);
  expect(mean(samplesOf(skills, 5).map(chatter))).toBeLessThanOrEqual(4);
  expect(mean(samplesOf(realSkills(), 5).map(chatter))).toBeLessThanOrEqual(4);
});

test("a catalogue of one skill selects it for its messages", () => {
  const queries = devQueries("dev-skills");
  const rates = devSkills("dev-skills").flatMap((skill) => {
    const own = queries.filter(({ expected }) => expected.includes(skill.name));
    return evaluate([skill], own).selected ?? [];
  });

  expect(mean(rates)).toBeGreaterThanOrEqual(95);
});

test.for([
  ["my tests are failing, help me debug", "systematic-debugging"],
  ["review this pull request", "requesting-code-review"],
  ["fix this bug", "systematic-debugging"],
  ["write a post-mortem for yesterday's outage", "incident-postmortem"],
  ["optimize this SQL query", "sql-optimization"],
])("among the real skills, %j selects %s", ([message, name]) => {
  expect(fired(indexOf(realSkills()).view(), message)).toContain(name);
});
