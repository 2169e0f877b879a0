import { exactReference, Problem, parseReference } from "@skillplane/contracts";
import semver from "semver";
import type { AgentVersion } from "./agent.ts";
import { resolveForAgent } from "./approval.ts";
import {
  type Resolved,
  resolveActive,
  type SkillLookup,
  skillNotFound,
  versionInUse,
} from "./resolve.ts";
import type { Skill } from "./skill.ts";

/** The versions that an agent or a label stands for: at most one of each active skill. */
export interface VersionSet {
  /** Names it within a sentence, as in `the agent "support@2"`. */
  title: string;
  members: ReadonlyMap<string, Resolved>;
  /** By skill name, why a reference of the agent's stands for no version now. */
  broken: ReadonlyMap<string, Problem>;
}

export function agentVersionSet(skills: SkillLookup, agent: AgentVersion): VersionSet {
  const members = new Map<string, Resolved>();
  const broken = new Map<string, Problem>();
  for (const { name, reference } of agent.skills) {
    const resolved = resolveForAgent(skills, reference);
    if (resolved instanceof Problem) broken.set(name, resolved);
    else members.set(name, resolved);
  }
  return { title: `the agent "${exactReference(agent.name, agent.number)}"`, members, broken };
}

export function labelVersionSet(skills: ReadonlyMap<string, Skill>, label: string): VersionSet {
  const members = new Map<string, Resolved>();
  for (const skill of skills.values()) {
    const version = versionInUse(skill, label);
    if (version && !skill.archived) members.set(skill.name, { skill, version });
  }
  return { title: `the label "${label}"`, members, broken: new Map() };
}

/** A bare name means the set's version. Any other reference must agree with that version. */
export function resolveInVersionSet(
  skills: SkillLookup,
  { title, members, broken }: VersionSet,
  written: string,
): Resolved | Problem {
  const reference = parseReference(written);
  if (reference instanceof Problem) return reference;
  const { name, version: wanted } = reference;
  if (!skills.get(name)) return skillNotFound(name);

  const member = members.get(name);
  if (!member) {
    const detail = `"${name}" is not among the skills of ${title}.`;
    return broken.get(name) ?? new Problem("not_included", detail, { name });
  }
  if (!wanted) return member;
  if (wanted.kind === "range" && semver.satisfies(member.version.semver, wanted.range)) {
    return member;
  }

  const named = resolveActive(skills, written);
  if (named instanceof Problem) return named;
  if (named.version.digest === member.version.digest) return member;
  const held = exactReference(name, member.version.number);
  return new Problem("not_included", `"${written}" is not ${held}, the version of ${title}.`, {
    name,
  });
}
