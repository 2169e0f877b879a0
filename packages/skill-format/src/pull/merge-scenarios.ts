import { Problem, type Scenario, type ServerEdits, textOfScenario } from "@skillplane/contracts";
import type { SkillFile } from "../files/skill-file.ts";
import { withLabel, withoutScenarios, withRows } from "../scenarios/edit-rows.ts";
import { distinctScenarios, hasSameLabel, scenarioOf } from "../scenarios/identity.ts";
import {
  type PackageScenarios,
  readPackageScenarios,
  type ScenarioOwner,
} from "../scenarios/read-scenarios.ts";
import { isScenarioFile } from "../scenarios/scenario-files.ts";
import { quote } from "../text.ts";
import { ScenarioHistory } from "./scenario-history.ts";

export interface MergedScenarios {
  files: SkillFile[];
  added: Scenario[];
  relabelled: Scenario[];
  removed: Scenario[];
}

/**
 * A three-way merge of the scenarios that a server has into a skill's files. What the tree has
 * added, relabelled or deleted by itself stays so. It throws if both sides changed one scenario.
 */
export function mergeScenarios(
  files: SkillFile[],
  owner: ScenarioOwner,
  served: readonly Scenario[],
  edits: ServerEdits["scenarios"],
): MergedScenarios {
  const { name, naming } = owner;
  const history = new ScenarioHistory(edits);
  const synced = new Map(edits.synced.map((label) => [label.id, label]));
  const { scenarios: own, problems } = readPackageScenarios(files, name, naming);
  // A file that cannot be read may hold any of the server's scenarios, with either label.
  if (problems[0]) throw new Problem("invalid_input", problems[0]);
  const inTree = new Map(own.map((scenario) => [scenario.id, scenario]));
  // One from a report keeps the id that it had under a former name.
  const onServer = distinctScenarios(served.map((scenario) => scenarioOf(name, scenario)));
  const serverIds = new Set(onServer.map(({ id }) => id));

  const lacksInherited = edits.inherited && !files.some(isScenarioFile);
  const wanted = onServer.filter((scenario) => lacksInherited || history.wasAdded(scenario));
  // One that the last sync had, and the tree lacks, was deleted there on purpose.
  const added = wanted.filter(({ id }) => !inTree.has(id) && !synced.has(id));
  const relabelled = wanted.filter((one) => !hasSameLabel(inTree.get(one.id) ?? one, one));
  const removed = own.filter((one) => !serverIds.has(one.id) && history.wasRemoved(one));

  for (const { id } of [...relabelled, ...removed]) {
    const mine = inTree.get(id) as Scenario;
    const before = synced.get(id);
    const isOwnEdit = !history.hadLabel(mine) && !(before && hasSameLabel(before, mine));
    if (isOwnEdit) throw conflict(mine, serverIds.has(id));
  }

  const changes = { added, relabelled, removed };
  return { files: written(files, owner, own, changes), ...changes };
}

function written(
  files: SkillFile[],
  owner: ScenarioOwner,
  before: Scenario[],
  { added, relabelled, removed }: Omit<MergedScenarios, "files">,
): SkillFile[] {
  const read = (from: SkillFile[]): PackageScenarios =>
    readPackageScenarios(from, owner.name, owner.naming);
  const removedIds = new Set(removed.map(({ id }) => id));
  let edited = files.flatMap((file) => withoutScenarios(file, owner, removedIds) ?? []);
  for (const scenario of relabelled) {
    edited = edited.flatMap((file) => withLabel(file, owner, scenario) ?? []);
  }
  const present = new Map(read(edited).scenarios.map((one) => [one.id, one]));
  const moved = relabelled.filter((one) => !isAmong(present, one));
  edited = withRows(edited, [...moved, ...added]);

  const { scenarios, problems } = read(edited);
  if (problems[0]) {
    throw new Problem("invalid_input", `The server's scenarios do not fit into ${problems[0]}`);
  }
  // Not every layout can be edited: a row may stand under a key, or behind a YAML alias.
  const after = new Map(scenarios.map((one) => [one.id, one]));
  const wanted = distinctScenarios([...before, ...relabelled, ...added]);
  const wrong = wanted.find((one) =>
    removedIds.has(one.id) ? after.has(one.id) : !isAmong(after, one),
  );
  if (!wrong) return edited;
  const detail = `The scenario ${quote(textOfScenario(wrong))} cannot be written as the server has it. Change it in its file.`;
  throw new Problem("invalid_input", detail);
}

function isAmong(byId: ReadonlyMap<string, Scenario>, scenario: Scenario): boolean {
  const other = byId.get(scenario.id);
  return other !== undefined && hasSameLabel(other, scenario);
}

function conflict(scenario: Scenario, isOnServer: boolean): Problem {
  const there = isOnServer ? "has another label" : "was removed";
  const detail = `The scenario ${quote(textOfScenario(scenario))} was edited in the tree, and ${there} on the server. Make the two agree, in its file or with \`skillplane expect\`.`;
  return new Problem("stale", detail);
}
