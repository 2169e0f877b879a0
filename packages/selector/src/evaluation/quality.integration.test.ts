import {
  readMessages,
  readSkillFolders,
  readSkills,
  skipWithoutShared,
} from "@skillplane/labelled-sets";
import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { plainSkill } from "../planning/local.ts";
import { evaluate } from "../testing/quality.ts";
import { indexOf, planOn } from "../testing/ranking.ts";

// These guard the scorer that goes by words alone, on third parties' sets.

beforeEach(skipWithoutShared);

function samplesOf(skills, size) {
  const subset = fc.shuffledSubarray(skills, { minLength: size, maxLength: size });
  return fc.sample(fc.noBias(subset), { seed: 1, numRuns: 30 });
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test("dev-work", () => {
  const skills = readSkills("dev-work");

  expect(evaluate(skills, readMessages("dev-work", "people")).wrong).toBeLessThanOrEqual(3);
  expect(evaluate(skills, readMessages("dev-work", "typed")).served).toBeGreaterThanOrEqual(80);
});

test("dev-skills", () => {
  const metrics = evaluate(readSkills("dev-skills"), readMessages("dev-skills"));

  expect(metrics.hitAt1).toBeGreaterThanOrEqual(80);
  expect(metrics.recallAt3).toBeGreaterThanOrEqual(92);
  expect(metrics.served).toBeGreaterThanOrEqual(94);
  expect(metrics.forbidden).toBeLessThanOrEqual(7);
});

test("dev-tools", () => {
  const metrics = evaluate(readSkills("dev-tools"), readMessages("dev-tools"));

  expect(metrics.hitAt1).toBeGreaterThanOrEqual(60);
  expect(metrics.served).toBeGreaterThanOrEqual(70);
});

test("small talk seldom selects anything, whatever the catalogue's size", () => {
  const skills = readSkills("dev-chat");
  const queries = readMessages("dev-chat");
  const chatter = (catalogue) => evaluate(catalogue, queries).chatter;

  expect(chatter(skills)).toBeLessThanOrEqual(2);
  expect(chatter([...skills, ...readSkillFolders()])).toBeLessThanOrEqual(4);
  expect(mean(samplesOf(skills, 5).map(chatter))).toBeLessThanOrEqual(4);
  expect(mean(samplesOf(readSkillFolders(), 5).map(chatter))).toBeLessThanOrEqual(4);
});

test("a catalogue of one skill serves it for its messages", () => {
  const queries = readMessages("dev-skills");
  const rates = readSkills("dev-skills").flatMap((skill) => {
    const own = queries.filter(({ expected }) => expected.includes(skill.name));
    return evaluate([skill], own).served ?? [];
  });

  expect(mean(rates)).toBeGreaterThanOrEqual(95);
});

test.for([
  ["my tests are failing, help me debug", "systematic-debugging"],
  ["review this pull request", "requesting-code-review"],
  ["fix this bug", "systematic-debugging"],
  ["write a post-mortem for yesterday's outage", "incident-postmortem"],
  ["optimize this SQL query", "sql-optimization"],
])("among the real skills, %j is served by %s", ([message, name]) => {
  const { selected, shortlist } = planOn(
    indexOf(readSkillFolders().map(plainSkill)).view(),
    message,
  );

  expect([...selected, ...shortlist].map((skill) => skill.name)).toContain(name);
});
