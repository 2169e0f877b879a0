import { agentVersionSet, gatedVersions, labelVersionSet } from "@skillplane/catalogue";
import { expect, test } from "vitest";
import { holdCurrent, releaseCurrent, setLabel } from "../labels/rules.ts";
import { gated, given, published, reached, rolledBack } from "../testing/given.ts";
import { releasePassed } from "./rules.ts";

const waiting = [published("1.0.0"), gated(published("1.1.0")), gated(published("1.2.0"))];
const passed = (number) => (skill) => releasePassed(skill, [number], "check");
const held = (skill) => holdCurrent(skill, undefined);
const gatedNumbers = (skill) =>
  gatedVersions({ skills: new Map([["tea", skill]]) }).map(({ version }) => version.number);

test("only an exact reference or `latest` reaches a gated version", () => {
  const skill = given(...waiting);

  const references = ["tea", "tea@^1", "tea@2", "tea@1.1.0", "tea@latest"];
  expect(references.map((reference) => reached(skill, reference))).toEqual([1, 1, 2, 2, 3]);
  expect(setLabel(skill, "production", skill.versions[1])).toMatchObject({ code: "gated" });
  expect(gatedNumbers(skill)).toEqual([2, 3]);
});

test("a digest gives the released version, though a gated one has the same files", () => {
  const skill = given(published("1.0.0"), published("1.1.0"), gated(published("1.0.0")));
  const digest = "a".repeat(64);
  const versions = skill.versions.map((one) => (one.number === 2 ? one : { ...one, digest }));

  expect(reached({ ...skill, versions }, `tea@${digest}`)).toBe(1);
});

test("an agent or a selection on `latest` gets the newest released version", () => {
  function inUse(...history) {
    const skills = new Map([["tea", given(...history)]]);
    const agent = { name: "cook", number: 1, skills: [{ name: "tea", reference: "tea@latest" }] };
    const versionSets = [agentVersionSet(skills, agent), labelVersionSet(skills, "latest")];
    return versionSets.map(({ members }) => members.get("tea")?.version.number);
  }

  expect(inUse(...waiting)).toEqual([1, 1]);
  expect(inUse(...waiting, held, passed(2))).toEqual([2, 2]);
  expect(inUse(gated(published("1.0.0")))).toEqual([undefined, undefined]);
});

test("a release happens once, and never moves `current` backwards", () => {
  const skill = given(...waiting, passed(3), passed(2));

  expect(reached(skill, "tea")).toBe(3);
  expect(reached(skill, "tea@~1.1")).toBe(2);
  expect(passed(3)(skill)).toEqual([]);
});

test("a held `current` waits, then takes the newest released version", () => {
  expect(reached(given(...waiting, held, passed(2)), "tea")).toBe(1);
  expect(reached(given(...waiting, held, passed(2), releaseCurrent), "tea")).toBe(2);
});

test("a rollback to a released version does not wait, and withdraws those that do", () => {
  const skill = given(...waiting, gated(rolledBack("1")));

  expect(reached(skill, "tea")).toBe(4);
  expect(gatedNumbers(skill)).toEqual([]);
});

test("a rollback is no way round the gate, and leaves nothing behind while it waits", () => {
  const history = [gated(published("1.0.0")), published("1.1.0"), gated(rolledBack("1"))];

  expect(reached(given(...history), "tea")).toBe(2);
  expect(reached(given(...history), "tea@^1")).toBe(2);
  expect(reached(given(...history, passed(3)), "tea@^1")).toBe(3);
});
