import { expect, test } from "vitest";
import { releasePassed } from "../gate/rules.ts";
import { holdCurrent, releaseCurrent, setLabel } from "../labels/rules.ts";
import { revise } from "../skills/rules.ts";
import { gated, given, published, reached, registered, rolledBack } from "../testing/given.ts";

const twoMajors = [registered("1.4.0"), registered("2.0.0")];
const fix = registered("1.4.1");
const passed = (numbers) => (skill) => releasePassed(skill, numbers, "check");
const edited = (declaredVersion?) => (skill) =>
  revise(skill, {
    draft: { name: "tea", digest: "edited", cause: "edit", declaredVersion },
    details: {},
  });
const current = (...history) => reached(given(...history), "tea");

test("a fix to an older release serves its range, and leaves `current` and the details", () => {
  const skill = given(...twoMajors, fix, fix);

  expect([reached(skill, "tea"), reached(skill, "tea@^1")]).toEqual([2, 3]);
  expect(skill.details.description).toBe("Tea 2.0.0.");
  expect(current(...twoMajors, registered("2.0.0-rc.2"))).toBe(2);
  expect(current(...twoMajors, fix, registered("2.0.1"))).toBe(4);
});

test("nor does `current` go back when the fix is released, is edited, or a hold ends", () => {
  const held = (skill) => holdCurrent(skill, undefined);

  expect(current(...twoMajors, gated(fix), passed([3]))).toBe(2);
  expect(current(...twoMajors, fix, edited())).toBe(2);
  expect(current(...twoMajors, held, fix, releaseCurrent)).toBe(2);
});

test("the higher release ends up `current`, in whichever order the gate releases the two", () => {
  const waiting = [registered("1.4.0"), gated(registered("2.0.0")), gated(fix)];

  expect(current(...waiting, passed([2, 3]))).toBe(2);
  expect(current(...waiting, passed([3]))).toBe(3);
  expect(current(...waiting, passed([3]), passed([2]))).toBe(2);
});

test("a rollback passes over the fix, which was never `current`", () => {
  const skill = given(...twoMajors, fix, registered("2.1.0"), rolledBack());

  expect(skill.versions.at(-1).restores).toBe(2);
});

test("the fix serves where `current` was taken back to its release", () => {
  const labelledBack = (skill) => setLabel(skill, "current", skill.versions[0]);

  expect(current(...twoMajors, labelledBack, fix)).toBe(3);
  expect(current(...twoMajors, rolledBack(), fix)).toBe(4);
});

test("an import or an edit that lowers the semver serves", () => {
  expect(current(...twoMajors, published("1.0.0"))).toBe(3);
  expect(current(...twoMajors, edited("1.0.0"))).toBe(3);
});
