import { expect, test } from "vitest";
import { alsoFiring } from "./also-fires.ts";

const result = (skill: string, message: string, rivals: string[], more = {}) => ({
  scenario: { kind: "selection", id: skill + message, skill, message, shouldSelect: true, ...more },
  rivals,
});
const alone = (results) => results.map((one) => ({ ...one, rivals: [] }));
const summaryOf = (found) =>
  found.map(({ skill, results, outOf }) => [skill, results.length, outOf]);

test("names each skill that newly loads, the one with the most messages first", () => {
  const after = [
    result("tea", "steep", ["kettle", "helper"]),
    result("bike", "puncture", ["helper"]),
    result("socks", "heel", []),
  ];

  expect(summaryOf(alsoFiring(alone(after), after))).toEqual([
    ["helper", 2, 3],
    ["kettle", 1, 3],
  ]);
});

test("a skill that loaded before is no news", () => {
  const results = [result("tea", "steep", ["kettle"])];

  expect(alsoFiring(results, results)).toEqual([]);
});

test("a skill whose own scenarios have the message is right to load, in any spelling", () => {
  const after = [
    result("tea", "Boil  water", ["kettle"]),
    result("kettle", "boil water", ["tea"]),
    result("bike", "puncture", ["kettle"]),
  ];

  expect(summaryOf(alsoFiring(alone(after), after))).toEqual([["kettle", 1, 1]]);
});

test("a message that two skills want counts once, under a person's label", () => {
  const after = [
    result("tea", "boil water", ["kettle", "helper"], { modelLabelled: true }),
    result("kettle", "boil water", ["tea", "helper"]),
  ];

  expect(alsoFiring(alone(after), after)).toEqual([
    { skill: "helper", results: [after[1]], outOf: 1 },
  ]);
});

test("a message that should not select its skill may be meant for the one that loads", () => {
  const after = [result("tea", "brew a pale ale", ["beer"], { shouldSelect: false })];

  expect(alsoFiring(alone(after), after)).toEqual([]);
});
