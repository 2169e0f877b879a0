import {
  type Catalogue,
  checkTeam,
  isOpenTo,
  type Member,
  type Skill,
} from "@skillplane/catalogue";
import type { JobHead, Problem } from "@skillplane/contracts";

export type JobScope = Pick<JobHead, "skill" | "skills" | "teams">;

/** The skills that a job may tune. */
export function skillsOfJob({ skills }: Catalogue, job: JobScope): Skill[] {
  const { skill: name, teams } = job;
  if (name !== null) return [skills.get(name) ?? []].flat();
  const named = job.skills?.flatMap((each) => skills.get(each) ?? []);
  return (named ?? [...skills.values()]).filter(
    (skill) => !skill.archived && (teams === undefined || isOpenTo(teams, skill)),
  );
}

/** Only someone who may change all of a job's skills may apply, review or cancel it. */
export function checkJobTeams(
  member: Member,
  catalogue: Catalogue,
  job: JobScope,
): Problem | undefined {
  for (const skill of skillsOfJob(catalogue, job)) {
    const refusal = checkTeam(member, skill);
    if (refusal) return refusal;
  }
  return undefined;
}
