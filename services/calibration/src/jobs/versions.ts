import { latestVersion, type Resolved } from "@skillplane/catalogue";
import { activeSkill } from "../lookup.ts";
import type { WorkingCopy } from "../worker/working-copy.ts";
import { type JobScope, skillsOfJob } from "./ownership.ts";

/** A candidate can only be applied to a skill's newest version, which may be held or gated. */
export function newestVersions(copy: WorkingCopy, job: JobScope): Resolved[] {
  const skills = job.skill ? [activeSkill(copy, job.skill)] : skillsOfJob(copy.catalogue, job);
  return skills
    .map((skill) => ({ skill, version: latestVersion(skill) }))
    .filter(({ version }) => !version.purged);
}

/** Puts them in the working copy, until the task ends. */
export async function useVersions(copy: WorkingCopy, newest: Resolved[]): Promise<void> {
  const versions = await copy.loadAll(newest);
  await copy.encode({ versions });
  for (const version of versions) copy.replace(version.name, version);
}
