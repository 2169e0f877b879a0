import {
  type Catalogue,
  checkTeam,
  isOpenTo,
  type Member,
  type Skill,
} from "@skillplane/catalogue";
import type { JobHead, Problem } from "@skillplane/contracts";

export type JobScope = Pick<JobHead, "skill" | "teams">;

/** The skills that a job may tune. */
export function skillsOfJob({ skills }: Catalogue, { skill: name, teams }: JobScope): Skill[] {
  if (name !== null) return [skills.get(name) ?? []].flat();
  return [...skills.values()].filter(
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
