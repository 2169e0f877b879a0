import type { Client } from "@skillplane/client";
import { groupBy, type Scenario, type TestRun } from "@skillplane/contracts";
import { distinctScenarios, type NoSkillMessage, SkillNames } from "@skillplane/skill-format";
import { asNegative, readGivenScenarios } from "../given-scenarios.ts";

/**
 * Runs a file's scenarios, and adds none of them to a skill. With `tested`, only those of these
 * skills, at these versions.
 */
export async function runGivenFile(
  client: Client,
  path: string,
  catalogue: string[],
  tested: Map<string, string> | undefined,
): Promise<TestRun[]> {
  const candidates = tested ? [...tested.keys()] : catalogue;
  const names = new SkillNames(
    [...new Set([...catalogue, ...candidates])].map((name) => ({ name })),
  );
  const [skill] = tested?.size === 1 ? candidates : [];
  const given = await readGivenScenarios(path, names, skill);
  const nearest: Scenario[] = [];
  for (const one of given.noSkill) nearest.push(...(await againstNearest(client, candidates, one)));

  const all = distinctScenarios([...nearest, ...given.scenarios]);
  const bySkill = groupBy(all, ({ skill }) => skill);
  const runs: TestRun[] = [];
  for (const [name, scenarios] of bySkill) {
    const ref = tested ? tested.get(name) : name;
    if (ref !== undefined) runs.push(await client.startRun({ ref, scenarios }));
  }
  return runs;
}

/** Finds the top-ranked skill with `testSelection`, since `select` would count in statistics. */
async function againstNearest(
  client: Client,
  candidates: string[],
  one: NoSkillMessage,
): Promise<Scenario[]> {
  const isWrong = (name: string | undefined): boolean =>
    name !== undefined && !one.fair.includes(name);
  const any = candidates.find(isWrong);
  if (any === undefined) return [];
  const tried = await client.testSelection({ ref: any, message: one.message });
  const rival = tried.selected ? undefined : [tried.wonInstead, tried.leader?.name].find(isWrong);
  return [asNegative(rival ?? any, one)];
}
