import { approvalsMissing } from "./approval.ts";
import type { Catalogue } from "./catalogue.ts";
import { isSuperseded } from "./current.ts";
import type { Resolved } from "./resolve.ts";
import { isRejected } from "./skill.ts";

/** The versions that wait at the release gate, each skill's oldest first. */
export function gatedVersions({ skills }: Pick<Catalogue, "skills">): Resolved[] {
  return [...skills.values()].flatMap((skill) =>
    skill.versions
      .filter(({ gated }) => gated)
      .map((version) => ({ skill, version }))
      .filter(isWaiting),
  );
}

/**
 * A gated version waits for nothing once its skill is archived, or it is purged, rejected or left
 * behind by a rollback. Nor is anyone asked to approve one that a later release has replaced.
 */
export function isWaiting({ skill, version }: Resolved): boolean {
  if (!version.gated || skill.archived) return false;
  if (version.purged || version.leftBehind || isRejected(version)) return false;
  return approvalsMissing(version) === 0 || !isSuperseded(skill, version);
}
