import {
  includesScope,
  matchesOwnership,
  type Naming,
  Problem,
  type Scope,
  type SkillFilter,
  type SourceOrigin,
} from "@skillplane/contracts";
import type { Skill } from "./skill.ts";

/** The parts of a caller's token that decide which skills it may change. */
export interface Member {
  scope: Scope;
  teams?: readonly string[] | undefined;
  /** The source that the token is bound to. */
  source?: string | undefined;
}

export function isAdmin({ scope }: Member): boolean {
  return includesScope(scope, "admin");
}

/** Whether a skill is of one of these teams, or of none. */
export function isOpenTo(teams: readonly string[], { team }: Pick<Skill, "team">): boolean {
  return !team || teams.includes(team);
}

/** Refuses anyone but an admin or a member of the skill's team, if it has one. */
export function checkTeam(member: Member, skill: Skill): Problem | undefined {
  if (isOpenTo(member.teams ?? [], skill) || isAdmin(member)) return undefined;
  const { name, team } = skill;
  const synced = skill.source === undefined ? "" : ` It is synced from ${placeInSource(skill)}.`;
  return new Problem(
    "forbidden",
    `"${name}" belongs to the team "${team}". Ask a member of that team, or an admin.${synced}`,
    { name, team, ...sourceFields(skill) },
  );
}

/** The refusal of a change that would bypass the review of a skill's repository. */
export function managedBySource(skill: Skill): Problem {
  const { name } = skill;
  return new Problem(
    "forbidden",
    `"${name}" is synced from ${placeInSource(skill)}. Make the change there, or ask an admin.`,
    { name, ...sourceFields(skill) },
  );
}

function placeInSource(skill: Skill): string {
  const { source, repository, path } = sourceFields(skill);
  const where = repository ? `${repository} (the source "${source}")` : `the source "${source}"`;
  return `the path "${path}" in ${where}`;
}

function sourceFields(skill: Skill): { source?: string; repository?: string; path?: string } {
  const { source, repository, path } = lastSync(skill)?.origin ?? {};
  return { source, repository, path };
}

/** Where a skill's last synced version came from, and how the sync named it. */
export function lastSync({
  versions,
}: Skill): { origin: SourceOrigin; naming: Naming | undefined } | undefined {
  const { origin, naming } = versions.findLast(({ cause }) => cause === "sync") ?? {};
  return origin?.kind === "source" ? { origin, naming } : undefined;
}

/** The names of the skills of a team or a source, for filtering rows that hold only a name. */
export function namesOwnedBy(skills: ReadonlyMap<string, Skill>, owner: SkillFilter): string[] {
  const owned = [...skills.values()].filter((skill) => matchesOwnership(skill, owner));
  return owned.map(({ name }) => name);
}
