import {
  approvalsMissing,
  checkNotAuthor,
  hasApproved,
  isWaiting,
  needsCheck,
  type Resolved,
  type Reviewer,
  skillArchived,
} from "@skillplane/catalogue";
import { exactReference, Problem, type SkillEvent } from "@skillplane/contracts";
import type { Decision } from "@skillplane/service-kit";
import { release } from "../gate/rules.ts";
import { detailsWithout } from "../skills/details.ts";

/**
 * The last approval releases a version, unless it needs its impact check too. In that case the
 * approval outdates the check, which runs again, and releases the version if it passes.
 */
export function approve(reviewer: Reviewer, resolved: Resolved): Decision<SkillEvent> {
  const { skill, version } = resolved;
  // A repeated request changes nothing, even after it has released the version.
  if (hasApproved(reviewer, version) && !version.approval?.rejection) return [];
  const refusal = checkReviewable(resolved) ?? checkNotAuthor(reviewer, resolved);
  if (refusal) return refusal;

  const data = { name: skill.name, number: version.number };
  const isReady = approvalsMissing(version) === 1 && !needsCheck(version);
  return [{ type: "SkillVersionApproved", data }, ...(isReady ? release(skill, [version]) : [])];
}

export function reject(resolved: Resolved, reason: string): Decision<SkillEvent> {
  const { skill, version } = resolved;
  if (version.gated && version.approval?.rejection?.reason === reason) return [];
  const data = { name: skill.name, number: version.number, reason };
  return (
    checkReviewable(resolved) ?? [
      { type: "SkillVersionRejected", data },
      ...detailsWithout(skill, version),
    ]
  );
}

function checkReviewable(resolved: Resolved): Problem | undefined {
  const { skill, version } = resolved;
  if (skill.archived) return skillArchived(skill.name);
  if (version.approval && isWaiting(resolved)) return undefined;
  const ref = exactReference(skill.name, version.number);
  const detail = `${ref} does not wait for approval: ${whyNotWaiting(resolved)}`;
  return new Problem("not_waiting", detail, { name: skill.name, ref });
}

function whyNotWaiting({ version: { gated, approval, leftBehind } }: Resolved): string {
  if (!gated) return "it is released.";
  if (!approval) return "it waits only for its impact check, or for an admin to release it.";
  const { rejection } = approval;
  if (rejection) return `${rejection.by} rejected it. Make a new version.`;
  return leftBehind ? "a rollback undid it." : "a later version was released in its place.";
}
