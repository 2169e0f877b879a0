import {
  type Catalogue,
  checkTeam,
  headVersion,
  type Member,
  purgedRefusal,
  type Resolved,
  resolveReference,
  type Skill,
  skillArchived,
  skillNotFound,
  type Version,
} from "@skillplane/catalogue";
import { deriveName, isBareName, orRefuse } from "@skillplane/contracts";

export function skillOf({ catalogue }: { catalogue: Catalogue }, name: string): Skill {
  return orRefuse(catalogue.skills.get(name) ?? skillNotFound(name));
}

/** As `skillOf`, for a request that writes: only the skill's team and admins may. */
export function ownedSkill(known: { catalogue: Catalogue }, member: Member, name: string): Skill {
  const skill = skillOf(known, name);
  return orRefuse(checkTeam(member, skill) ?? skill);
}

export function activeSkill(known: { catalogue: Catalogue }, name: string): Skill {
  const skill = skillOf(known, name);
  if (skill.archived) throw skillArchived(name);
  return skill;
}

/** A bare name also reaches a skill whose every version waits at the gate. */
export function versionOf(
  tenant: { catalogue: Catalogue },
  ref: string,
  bare: (skill: Skill) => Version = headVersion,
): Resolved {
  if (!isBareName(ref)) return orRefuse(resolveReference(tenant.catalogue.skills, ref));
  const skill = skillOf(tenant, deriveName(ref));
  const resolved = { skill, version: bare(skill) };
  return orRefuse(purgedRefusal(resolved) ?? resolved);
}
