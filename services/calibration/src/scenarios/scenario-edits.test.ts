import { scenarioOf } from "@skillplane/skill-format";
import { expect, test } from "vitest";
import { ScenarioEdits } from "./scenario-edits.ts";

const asking = (skill: string, message: string) =>
  scenarioOf(skill, { kind: "selection", message, shouldSelect: true, modelLabelled: false });

const added = (skill, message) => (edits) =>
  edits.apply({ type: "ScenariosAdded", data: { skill, scenarios: [asking(skill, message)] } });
const removed = (skill, message) => (edits) =>
  edits.apply({ type: "ScenarioRemoved", data: { skill, id: asking(skill, message).id } });
const renamed = (former, name) => (edits) =>
  edits.observe({ type: "SkillRenamed", data: { name, from: { name: former, number: 1 } } });
const archived = (name) => (edits) => edits.observe({ type: "SkillArchived", data: { name } });

/** The messages that a skill whose files hold "packaged" has after these steps. */
function messagesOf(name: string, ...steps) {
  const edits = new ScenarioEdits();
  for (const step of steps) step(edits);
  return edits.applyTo(name, [asking(name, "packaged")]).map(({ message }) => message);
}

test("additions and removals survive two renames", () => {
  const steps = [added("a", "x"), removed("a", "packaged"), renamed("a", "b"), renamed("b", "c")];

  expect(messagesOf("c", ...steps)).toEqual(["x"]);
  expect(messagesOf("c", ...steps, added("c", "packaged"))).toEqual(["x", "packaged"]);
});

test("edits under the former name follow until it is archived", () => {
  const meanwhile = [added("a", "x"), added("a", "y"), removed("a", "x")];
  const steps = [renamed("a", "b"), ...meanwhile, archived("a"), added("a", "late")];

  expect(messagesOf("b", ...steps)).toEqual(["packaged", "y"]);
});

test("a skill that is renamed back does not regain what was removed in between", () => {
  const steps = [added("a", "x"), renamed("a", "b"), removed("b", "x"), added("b", "y")];

  expect(messagesOf("a", ...steps, renamed("b", "a"))).toEqual(["packaged", "y"]);
});
