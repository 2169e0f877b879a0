import {
  approvalsMissing,
  checkNotAuthor,
  checkTeam,
  describeOwnership,
  describeVersion,
  hasApproved,
  needsCheck,
  type Resolved,
  reviewerOf,
} from "@skillplane/catalogue";
import { exactReference, matchesOwnership, operations } from "@skillplane/contracts";
import {
  type Caller,
  type Handlers,
  mayCall,
  type Platform,
  pageOf,
} from "@skillplane/service-kit";
import type { Tenants } from "../tenants.ts";

const NUMBER_DIGITS = 10;

export function waitingHandlers({ tokens }: Platform, tenants: Tenants): Handlers<"listWaiting"> {
  function whyNotApprove(caller: Caller, resolved: Resolved): string | undefined {
    const { skill, version } = resolved;
    const reviewer = reviewerOf(caller, tokens);
    if (hasApproved(reviewer, version)) return "You have approved it.";
    if (approvalsMissing(version) === 0) return "It needs no more approvals.";
    if (!mayCall(caller, operations.approveVersion)) return "This token cannot approve versions.";
    if (checkTeam(caller, skill)) return `You are not in the team "${skill.team}".`;
    return checkNotAuthor(reviewer, resolved)?.message;
  }

  return {
    listWaiting: async ({ name, forMe, failed, limit, cursor = "", ...filter }, caller) => {
      const { checks } = await tenants.fresh(caller.tenant);
      const wanted = checks
        .waiting()
        .filter(
          ({ skill }) => (name ?? skill.name) === skill.name && matchesOwnership(skill, filter),
        )
        .filter(({ version, passed }) => !failed || (passed === false && needsCheck(version)))
        .filter((waiting) => !forMe || !whyNotApprove(caller, waiting));
      const following = wanted
        .filter((waiting) => cursorOf(waiting) > cursor)
        .sort((a, b) => (cursorOf(a) < cursorOf(b) ? -1 : 1));

      const { items, nextCursor } = pageOf(following, limit, cursorOf);
      const versions = items.map(({ skill, version, passed }) => {
        const whyNot = whyNotApprove(caller, { skill, version });
        return {
          ...describeOwnership(skill),
          ref: exactReference(skill.name, version.number),
          version: describeVersion(skill, version),
          approvalsMissing: approvalsMissing(version),
          check: checkStatus(passed),
          needsCheck: needsCheck(version),
          mayApprove: whyNot === undefined,
          whyNotApprove: whyNot,
        };
      });
      return { versions, total: wanted.length, nextCursor };
    },
  };
}

function checkStatus(passed: boolean | undefined): "pending" | "passed" | "failed" {
  if (passed === undefined) return "pending";
  return passed ? "passed" : "failed";
}

/** Sorts by name, and then by number. */
function cursorOf({ skill, version }: Resolved): string {
  return `${skill.name} ${String(version.number).padStart(NUMBER_DIGITS, "0")}`;
}
