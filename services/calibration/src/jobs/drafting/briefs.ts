import { needsExamples } from "@skillplane/contracts";
import { compareNames, type LoadedSkill, overlapsOfSome, rivalsByName } from "@skillplane/selector";
import { type Brief, briefOf } from "../../model/questions.ts";
import type { WorkingCopy } from "../../worker/working-copy.ts";
import type { JobScope } from "../ownership.ts";
import { newestVersions, useVersions } from "../versions.ts";

/** What to tell the model of each of a job's skills that has no examples. Runs on a worker thread. */
export async function briefsForDrafting(copy: WorkingCopy, job: JobScope): Promise<Brief[]> {
  const lacking = newestVersions(copy, job).filter(({ version }) => needsExamples(version.fields));
  if (lacking.length === 0) return [];
  await useVersions(copy, lacking);

  const names = new Set(lacking.map(({ skill }) => skill.name));
  const rivals = rivalsByName(overlapsOfSome(names, copy.skills(), copy.vectors));
  const loaded = (name: string): LoadedSkill | [] => copy.get(name) ?? [];
  return [...names]
    .flatMap(loaded)
    .sort(compareNames)
    .map((skill) => briefOf(skill, rivals.get(skill.name)?.flatMap(loaded) ?? []));
}
