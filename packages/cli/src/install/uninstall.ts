import { Problem } from "@skillplane/contracts";
import { nameIn } from "@skillplane/skill-format";
import { describeNeed, needsIn } from "./dependency-graph.ts";
import { writeLock } from "./lock-file.ts";
import { openProject } from "./project.ts";
import type { Registry } from "./registry.ts";
import { applyRemoval, planRemoval, type Removal } from "./removal.ts";
import { checkNoRefusals, type Report, type SkillReport } from "./report.ts";

/** Also removes the dependencies that nothing else needs. Nothing goes if one skill is refused. */
export async function uninstall(
  registry: Registry,
  refs: string[],
  { root, force }: { root: string; force?: boolean },
): Promise<Report> {
  const project = await openProject(root);
  const { lock, lockFile } = project;
  const named = new Set(refs.map((ref) => nameIn(ref) ?? ref));
  const others = new Map([...lock].filter(([name]) => !named.has(name)));
  const needs = await needsIn(others);
  const staying = new Map([...others].filter(([name]) => needs.has(name)));

  const refusals: string[] = [];
  const warnings: string[] = [];
  for (const name of named) {
    const why = needs.get(name)?.map(describeNeed).join(", and ");
    if (!lock.has(name)) refusals.push(`"${name}" is not in ${lockFile}.`);
    else if (why && force) warnings.push(`${why}, so the next install brings it back.`);
    else if (why) refusals.push(`${why}. Uninstall them together, or pass --force.`);
  }

  const removals: Removal[] = [];
  for (const name of [...lock.keys()].filter((each) => !staying.has(each))) {
    const removal = await planRemoval(registry, project, name, force);
    if (removal instanceof Problem) refusals.push(removal.message);
    else removals.push(removal);
  }
  checkNoRefusals("Nothing was uninstalled.", refusals);

  const skills: SkillReport[] = [];
  for (const removal of removals) skills.push(await applyRemoval(project, removal));
  await writeLock(lockFile, staying);
  return { skills, lockFile, warnings };
}
