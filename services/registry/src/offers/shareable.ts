import { type Catalogue, describeSkill, type Resolved, resolveActive } from "@skillplane/catalogue";
import { Problem, type SkillInfo } from "@skillplane/contracts";

/** What may leave the tenant: nothing of an archived skill, and no gated or purged version. */
export function shareable({ skills }: Catalogue, ref: string): Resolved | undefined {
  const resolved = resolveActive(skills, ref);
  return resolved instanceof Problem || resolved.version.gated ? undefined : resolved;
}

/**
 * A version as a shared URL's token sees it. The details are those that its own files state, and
 * nothing says who made it or where it came from.
 */
export function describeShared({ skill, version }: Resolved): SkillInfo {
  const { metadata, ...details } = version.statedDetails;
  const described = describeSkill({ ...skill, details }, version);
  const { author, origin, job, approval, ...anonymous } = described.version;
  return { ...described, owner: null, team: null, source: null, version: anonymous };
}
