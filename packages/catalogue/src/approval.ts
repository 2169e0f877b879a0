import { exactReference, Problem } from "@skillplane/contracts";
import type { Resolved } from "./resolve.ts";
import type { Version } from "./skill.ts";

export interface Reviewer {
  tokenId: string;
  /** The id of the token that created this one, that token's creator, and so on. */
  creatorIds: readonly string[];
}

export function approvalsMissing({ approval }: Version): number {
  return approval ? Math.max(0, approval.needed - approval.approvals.length) : 0;
}

/** A version with no approval to wait for is gated only because it needs the check. */
export function needsCheck({ approval }: Version): boolean {
  return approval?.needsCheck ?? true;
}

export function hasApproved({ tokenId }: Reviewer, { approval }: Version): boolean {
  return approval?.approvals.some((given) => given.tokenId === tokenId) ?? false;
}

/** Refuses a version's author, and any token that the author created, directly or not. */
export function checkNotAuthor(
  { tokenId, creatorIds }: Reviewer,
  { skill: { name }, version }: Resolved,
): Problem | undefined {
  const authorId = version.approval?.authorId;
  if (authorId === undefined || ![tokenId, ...creatorIds].includes(authorId)) return undefined;
  const ref = exactReference(name, version.number);
  const why =
    authorId === tokenId
      ? `You made ${ref}`
      : `${version.author} made ${ref} and also created this token`;
  return new Problem("forbidden", `${why}, so someone else must approve it.`, { name, ref });
}
