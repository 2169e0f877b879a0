import { expect, test } from "vitest";
import { holdCurrent } from "../labels/rules.ts";
import { revise } from "../skills/rules.ts";
import { gated, given, published, reached, rolledBack } from "../testing/given.ts";

const three = [published("1.0.0"), published("1.1.0"), published("1.2.0")];
const back = rolledBack();
const newest = (skill) => skill.versions.at(-1);

test("a rollback is a new, current version with the previous files", () => {
  const skill = given(...three, back);

  expect(newest(skill)).toMatchObject({ number: 4, digest: "1.1.0", semver: "1.1.0+4" });
  expect(reached(skill, "tea")).toBe(4);
});

test("each further rollback goes further back, until there is nothing", () => {
  const skill = given(...three, back, back);

  expect(newest(skill).digest).toBe("1.0.0");
  expect(back(skill)).toMatchObject({ status: 409 });
  expect(back(given(published("1.0.0")))).toMatchObject({ status: 409 });
  expect(rolledBack("9")(skill)).toMatchObject({ status: 409 });
});

test("a rollback never returns by itself to what an earlier one undid", () => {
  const history = [...three, back, published("1.3.0"), back];

  expect(newest(given(...history)).digest).toBe("1.1.0");
  expect(newest(given(...history, back)).digest).toBe("1.0.0");
});

test("ranges skip what a rollback left behind, and exact references do not", () => {
  const skill = given(...three, rolledBack("1"));

  expect(reached(skill, "tea@^1")).toBe(4);
  expect(reached(skill, "tea@>1.0.0")).toBeUndefined();
  expect([reached(skill, "tea@3"), reached(skill, "tea@1.1.0")]).toEqual([3, 2]);
});

test("naming a version undoes a rollback, and repeating that changes nothing", () => {
  const skill = given(...three, back, rolledBack("3"));

  expect(reached(skill, "tea@^1.2")).toBe(5);
  expect(rolledBack("3")(skill)).toEqual([]);
});

test("a held `current` stays where it is", () => {
  const skill = given(...three, (skill) => holdCurrent(skill, undefined), back);

  expect([reached(skill, "tea"), reached(skill, "tea@latest")]).toEqual([3, 4]);
});

test("details go back with the files, unless they were edited here", () => {
  const described = (skill) => revise(skill, { details: { description: "Ours." } });

  expect(given(...three, back).details.description).toBe("Tea 1.1.0.");
  expect(given(...three, described, back).details.description).toBe("Ours.");
});

test("the way back from a released version skips those that never passed the gate", () => {
  const skill = given(published("1.0.0"), gated(published("1.1.0")), published("1.2.0"), back);

  expect(newest(skill).digest).toBe("1.0.0");
});
