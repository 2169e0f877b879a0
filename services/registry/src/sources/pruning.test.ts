import { Problem } from "@skillplane/contracts";
import { expect, test } from "vitest";
import { planPruning } from "./pruning.ts";

/** A skill of the source with a version for each list of dependencies. The first is current. */
function skill(name: string, dependencies: string[][] = [[]], more = {}) {
  const versions = dependencies.map((dependsOn, at) => ({ number: at + 1, fields: { dependsOn } }));
  const labels = new Map([["current", 1]]);
  return { name, source: "team", archived: false, bindings: [], labels, versions, ...more };
}
const waitingAs = (name: string, former: string) =>
  skill(name, [[]], { labels: new Map(), renamedFrom: { name: former, number: 1 } });

function outcomes(skills, keep: string[], command = {}) {
  const catalogue = { skills: new Map(skills.map((one) => [one.name, one])), agents: new Map() };
  const defaults = { source: "team", onUsed: "refuse", dryRun: false, planned: [] };
  const plan = planPruning(catalogue, { ...defaults, keep, ...command });
  if (plan instanceof Problem) return plan.code;
  return Object.fromEntries(
    plan.map(({ skill, refusal, staysBecause }) => [
      skill.name,
      refusal?.code ?? (staysBecause ? "stays" : "archived"),
    ]),
  );
}

test("skills that use only each other leave together", () => {
  const skills = [skill("a", [["b"]]), skill("b", [["a"]]), skill("kept")];

  expect(outcomes(skills, ["kept"])).toEqual({ a: "archived", b: "archived" });
});

test("a workflow node is a use, and a standalone binding is none", () => {
  const bound = (name, target) => skill(name, [[]], { bindings: [target] });
  const node = { kind: "workflow_node", workflow: "w", node: "n" };
  const skills = [bound("a", node), bound("b", { kind: "standalone" }), skill("kept")];

  expect(outcomes(skills, ["kept"])).toEqual({ a: "in_use", b: "archived" });
});

test("a dry run goes by the dependencies that the tree will have", () => {
  const skills = [skill("a"), skill("b"), skill("kept", [["a@^1"]])];
  const planned = [{ name: "kept", dependsOn: ["b"] }];

  expect(outcomes(skills, ["kept"], { dryRun: true, planned })).toEqual({
    a: "archived",
    b: "in_use",
  });
});

test("a skill stays while the version that drops it waits at the gate", () => {
  expect(outcomes([skill("a"), skill("kept", [["a"], []])], ["kept"])).toEqual({ a: "stays" });
});

test("a skill that stays for its successor keeps its dependencies, however far", () => {
  const skills = [skill("a", [["b"]]), skill("b", [["c"]]), skill("c"), waitingAs("new", "a")];

  expect(outcomes(skills, ["new"])).toEqual({ a: "stays", b: "stays", c: "stays" });
});

test("renames count towards a given limit only, and a real prune believes no plan", () => {
  const planned = [{ name: "new", dependsOn: [], renamedFrom: "a" }];
  const outcome = (command) => outcomes([skill("a")], ["new"], { planned, ...command });

  expect(outcome({ dryRun: true })).toEqual({ a: "archived" });
  expect(outcome({ dryRun: true, archiveUpTo: 0 })).toBe("limit_exceeded");
  expect(outcome({ dryRun: false })).toBe("limit_exceeded");
});

test.for([
  ["refuse", { labelled: "in_use", held: "in_use" }],
  ["wait", { labelled: "stays", held: "stays" }],
  ["archive", { labelled: "archived", held: "in_use" }],
] as const)("a label and a hold are uses, with --on-used %s", ([onUsed, expected]) => {
  const labels = new Map(Object.entries({ current: 1, production: 1 }));
  const skills = [skill("labelled", [[]], { labels }), skill("held", [[]], { held: true })];

  expect(outcomes([...skills, skill("kept")], ["kept"], { onUsed })).toEqual(expected);
});

test("a hold stops an archival that was scheduled before it", () => {
  const held = skill("a", [[]], { held: true, archival: { evenIfUsed: true } });

  expect(outcomes([held, skill("kept")], ["kept"], { onUsed: "archive" })).toEqual({ a: "stays" });
});
