import { type CaseResult, parseInput, selectionCase } from "@skillplane/contracts";
import { localSource, runScenario } from "@skillplane/selector";
import { scenarioOf, withExpectation } from "@skillplane/skill-format";
import { scoringForVerdicts } from "../../encoder/scoring.ts";
import type { TreeOptions } from "../../transfer/tree-options.ts";
import type { ExpectRequest } from "../server/scenarios.ts";
import { folderOf, readRepository, skillIn, writeInto } from "./repository.ts";

/** Runs the scenario, and then keeps it in the skill's folder. */
export async function expectLocally(
  dir: string,
  { name, ...written }: ExpectRequest,
  tree: TreeOptions,
): Promise<{ result: CaseResult & { scorer: string }; path: string }> {
  const repository = await readRepository(dir, tree);
  const skill = skillIn(repository, name).name;
  const scenario = scenarioOf(skill, parseInput(selectionCase, { kind: "selection", ...written }));
  const folder = await folderOf(repository, skill);
  const { vectors, scorer } = await scoringForVerdicts(repository.skills, [scenario]);
  const result = runScenario(localSource(repository.skills, vectors), scenario);
  const path = await writeInto(folder, withExpectation(folder.files, scenario, folder.naming));
  return { result: { ...result, scorer }, path };
}
