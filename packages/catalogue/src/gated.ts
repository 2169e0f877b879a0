import { approvalsMissing, needsCheck } from "./approval.ts";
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
 * Whether a gated version may still be released. Not if its skill is archived, or it was purged,
 * rejected or undone by a rollback, or it lacks approvals and a later version has been released.
 */
export function isWaiting({ skill, version }: Resolved): boolean {
  if (!version.gated || skill.archived) return false;
  if (version.purged || version.leftBehind || isRejected(version)) return false;
  return approvalsMissing(version) === 0 || !isSuperseded(skill, version);
}

/** Why a gated version does not serve, in words that follow its reference. */
export function whyGated({ skill, version }: Resolved): string | undefined {
  if (!version.gated || version.purged) return undefined;
  const rejection = version.approval?.rejection;
  if (rejection) return `was rejected by ${rejection.by}: ${JSON.stringify(rejection.reason)}`;
  if (!isWaiting({ skill, version })) return "was not released, and no longer waits";

  const missing = approvalsMissing(version);
  const whom = skill.team ? `the team "${skill.team}" or an admin` : "any other operator";
  const awaited = [
    missing > 0 && `${missing} ${missing === 1 ? "approval" : "approvals"} from ${whom}`,
    needsCheck(version) && "a passing impact check",
  ];
  return `waits at the release gate for ${awaited.filter(Boolean).join(", and ")}`;
}
