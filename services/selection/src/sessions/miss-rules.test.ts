import { limits } from "@skillplane/contracts";
import { expect, test } from "vitest";
import {
  missesShownByLoad,
  missesShownByNaming,
  newlyNamed,
  outcomeOf,
  reportable,
} from "./miss-rules.ts";

const [tea, bike] = ["tea", "bike"].map((name) => ({ name, ref: `${name}@1` }));
const NOON = "2026-01-02T12:00:00.000Z";
const A_MINUTE_LATER = "2026-01-02T12:01:00.000Z";

function givenTurn({ request, ...fields } = {}) {
  const record = {
    time: NOON,
    request: { mode: "auto", disabled: [], ...request },
    selected: [],
    shortlist: [],
    misses: [],
    ...fields,
  };
  return { outcome: outcomeOf(record), ...record };
}

test.for([
  ["nothing", {}],
  ["nothing", { selected: [{ ...tea, via: "pinned" }], shortlist: undefined }],
  ["shortlist", { selected: [{ ...tea, via: "pinned" }], shortlist: [bike] }],
  ["selected", { selected: [{ ...tea, via: "carried" }], shortlist: [bike] }],
])("the outcome is %s given %j", ([outcome, fields]) => {
  expect(givenTurn(fields).outcome).toBe(outcome);
});

test.for([
  ["nothing was selected", {}],
  ["it was only offered", { shortlist: [tea] }],
  ["another was selected", { selected: [{ ...bike, via: "scored" }] }],
])("loading a skill shows a miss when %s", ([, fields]) => {
  expect(missesShownByLoad(givenTurn(fields), tea)).toEqual([{ ...tea, by: "model" }]);
});

test.for([
  ["another version was selected", { selected: [{ name: "tea", ref: "tea@2", via: "scored" }] }],
  ["the turn has that miss already", { misses: [{ ...tea, by: "model" }] }],
  ["it was disabled", { request: { disabled: ["tea"] } }],
  ["nothing was scored", { request: { mode: "manual" } }],
  ["the model is browsing", { misses: ["a", "b", "c"].map((name) => ({ name, by: "model" })) }],
])("loading a skill shows no miss when %s", ([, fields]) => {
  expect(missesShownByLoad(givenTurn(fields), tea)).toEqual([]);
});

test.for([
  ["got no skill", {}],
  [
    "got another, and offered this one",
    { selected: [{ ...bike, via: "scored" }], shortlist: [tea] },
  ],
])("naming a skill shows a miss when the turn before %s", ([, fields]) => {
  const misses = missesShownByNaming(givenTurn(fields), [tea], A_MINUTE_LATER);

  expect(misses).toEqual([{ ...tea, by: "user" }]);
});

test.for([
  ["was about another skill", { selected: [{ ...bike, via: "scored" }] }],
  ["was recovered with another", { outcome: "recovered", misses: [{ ...bike, by: "model" }] }],
  ["was long ago", { time: "2026-01-02T11:00:00.000Z" }],
])("naming a skill shows no miss when the turn before %s", ([, fields]) => {
  expect(missesShownByNaming(givenTurn(fields), [tea], A_MINUTE_LATER)).toEqual([]);
});

test("a skill that the session was using is not newly named", () => {
  const selected = [tea, bike].map((skill) => ({ ...skill, via: "explicit" }));

  expect(newlyNamed({ turn: [tea] }, { selected })).toMatchObject([bike]);
});

test("a message is reported as a scenario can hold it, or not at all", () => {
  const long = `${"x".repeat(limits.scenarioCharacters - 1)}🍵`;

  expect(reportable({ message: " a\0b " })).toBe("a b");
  expect(reportable({ message: long })).toBe(`${long.slice(0, -2)}\uFFFD`);
  expect(reportable({ message: " \n" })).toBeUndefined();
  expect(reportable({})).toBeUndefined();
});
