import { type CaseResult, parseInput, selectionCase } from "@skillplane/contracts";
import { localSource, runScenario, SCORERS } from "@skillplane/selector";
import { scenarioOf, withExpectation } from "@skillplane/skill-format";
import { folderOf, readRepository, skillIn, writeInto } from "./repository.ts";

interface Expectation {
  name: string;
  message: string;
  shouldSelect: boolean;
}

/** Keeps the scenario in the skill's folder, and runs it. */
export async function expectLocally(
  dir: string,
  { name, ...written }: Expectation,
): Promise<{ result: CaseResult & { scorer: string }; path: string }> {
  const repository = await readRepository(dir);
  const skill = skillIn(repository, name).name;
  const scenario = scenarioOf(skill, parseInput(selectionCase, { kind: "selection", ...written }));
  const folder = await folderOf(repository, skill);
  const path = await writeInto(folder, withExpectation(folder.files, scenario));
  return {
    result: { ...runScenario(localSource(repository.skills), scenario), scorer: SCORERS.words },
    path,
  };
}
