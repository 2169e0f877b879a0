import { limits, type Scenario } from "@skillplane/contracts";
import { expect, test } from "vitest";
import { add, remove } from "./rules.ts";

const common = { skill: "tea", modelLabelled: false };
const long = (id: number, shouldSelect = true): Scenario => ({
  ...common,
  id: String(id),
  kind: "selection",
  message: "x".repeat(limits.scenarioCharacters),
  shouldSelect,
});
/** More bytes than the limit, as 0.1.0 allowed. */
const tooMany = Array.from({ length: 600 }, (_, id) => long(id));

test("refuses scenarios past a skill's limit on bytes", () => {
  expect(add("tea", tooMany.slice(0, 300), tooMany.slice(300))).toMatchObject({
    code: "limit_exceeded",
    message: expect.stringContaining("8 MiB"),
  });
});

test("counts a render scenario's variables", () => {
  const variables = { text: "x".repeat(limits.scenarioBytesPerSkill) };
  const render: Scenario = { ...common, id: "r", kind: "render", variables, expected: "x" };

  expect(add("tea", [], [render])).toMatchObject({ code: "limit_exceeded" });
});

test("a skill that is already past the limit can relabel and shrink, but not grow", () => {
  expect(add("tea", tooMany, [long(0, false)])).toMatchObject([{ type: "ScenariosAdded" }]);
  expect(remove("tea", tooMany, "0")).toMatchObject([{ type: "ScenarioRemoved" }]);
  expect(add("tea", tooMany, [long(600)])).toMatchObject({ code: "limit_exceeded" });
});
