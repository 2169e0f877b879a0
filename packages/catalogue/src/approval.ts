import { exactReference, Problem } from "@skillplane/contracts";
import { type Resolved, resolveActive, type SkillLookup } from "./resolve.ts";
import { isRejected, type Skill, type Version } from "./skill.ts";

export interface Reviewer {
  tokenId: string;
  /** The id of the token that created this one, that token's creator, and so on. */
  creatorIds: readonly string[];
}

export function reviewerOf(
  { tokenId }: { tokenId: string },
  tokens: { creatorIdsOf(id: string): string[] },
): Reviewer {
  return { tokenId, creatorIds: tokens.creatorIdsOf(tokenId) };
}

export function approvalsMissing({ approval }: Version): number {
  return approval ? Math.max(0, approval.needed - approval.approvals.length) : 0;
}

/** Whether a gated version must pass its impact check. If no approval was asked, only that gates it. */
export function needsCheck({ approval }: Version): boolean {
  return approval?.needsCheck ?? true;
}

export function hasApproved({ tokenId }: Reviewer, { approval }: Version): boolean {
  return approval?.approvals.some((given) => given.tokenId === tokenId) ?? false;
}

/** Whether a version is kept from serving by people, and not only by its impact check. */
export function isUnapproved(version: Version): boolean {
  return isRejected(version) || (version.gated && approvalsMissing(version) > 0);
}

/**
 * Refuses a reviewer who wrote the version, or whose token the author created, directly or not. An
 * edit of an unapproved version includes its changes, so that one's authors are refused too.
 */
export function checkNotAuthor(
  reviewer: Reviewer,
  { skill, version }: Resolved,
): Problem | undefined {
  const ids = [reviewer.tokenId, ...reviewer.creatorIds];
  const own = withUnapprovedBases(skill, version).find((one) =>
    authorIdsOf(one).some((id) => ids.includes(id)),
  );
  if (!own) return undefined;

  const { name } = skill;
  const ref = exactReference(name, version.number);
  const ownRef = exactReference(name, own.number);
  const made = describePart(reviewer, own, ownRef);
  const base = own === version ? "" : `${ref} builds on ${ownRef}, which is not approved. `;
  return new Problem("forbidden", `${base}${made}, so someone else must approve it.`, {
    name,
    ref,
  });
}

/** The ids of the tokens whose changes a version holds, and that nobody has approved. */
export function unapprovedAuthorIds(skill: Skill, version: Version): string[] {
  const unapproved = withUnapprovedBases(skill, version).filter(isUnapproved);
  return [...new Set(unapproved.flatMap(authorIdsOf))];
}

function authorIdsOf({ approval }: Version): string[] {
  const { authorId, coauthorIds = [] } = approval ?? {};
  return authorId === undefined ? [...coauthorIds] : [authorId, ...coauthorIds];
}

function describePart({ tokenId, creatorIds }: Reviewer, version: Version, ref: string): string {
  const authorId = version.approval?.authorId;
  if (authorId === tokenId) return `You made ${ref}`;
  if (creatorIds.some((id) => id === authorId)) {
    return `${version.author} made ${ref} and also created this token`;
  }
  return `A rename carried your triggers into ${ref}`;
}

function withUnapprovedBases({ versions }: Skill, version: Version): Version[] {
  const chain = [version];
  // The loop also visits the versions that it adds.
  for (const { approval } of chain) {
    const base = approval?.buildsOn === undefined ? undefined : versions[approval.buildsOn - 1];
    if (base && isUnapproved(base)) chain.push(base);
  }
  return chain;
}

/** As `resolveActive`, but refuses an unapproved version, which the agent would put into service. */
export function resolveForAgent(skills: SkillLookup, reference: string): Resolved | Problem {
  const resolved = resolveActive(skills, reference);
  if (resolved instanceof Problem || !isUnapproved(resolved.version)) return resolved;
  const ref = exactReference(resolved.skill.name, resolved.version.number);
  return new Problem("gated", `${ref} is not approved, so no agent can use it yet.`, { ref });
}
