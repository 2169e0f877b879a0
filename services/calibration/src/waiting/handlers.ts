import {
  approvalsMissing,
  checkNotAuthor,
  checkTeam,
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
  function mayApprove(caller: Caller, resolved: Resolved): boolean {
    const { skill, version } = resolved;
    const reviewer = reviewerOf(caller, tokens);
    if (approvalsMissing(version) === 0 || hasApproved(reviewer, version)) return false;
    if (!mayCall(caller, operations.approveVersion)) return false;
    return !checkTeam(caller, skill) && !checkNotAuthor(reviewer, resolved);
  }

  return {
    listWaiting: async ({ name, forMe, limit, cursor = "", ...filter }, caller) => {
      const { checks } = await tenants.fresh(caller.tenant);
      const following = checks
        .waiting()
        .filter(
          ({ skill }) => (name ?? skill.name) === skill.name && matchesOwnership(skill, filter),
        )
        .filter((waiting) => cursorOf(waiting) > cursor)
        .filter((waiting) => !forMe || mayApprove(caller, waiting))
        .sort((a, b) => (cursorOf(a) < cursorOf(b) ? -1 : 1));

      const { items, nextCursor } = pageOf(following, limit, cursorOf);
      const versions = items.map(({ skill, version, passed }) => ({
        name: skill.name,
        ref: exactReference(skill.name, version.number),
        team: skill.team ?? null,
        source: skill.source ?? null,
        version: describeVersion(skill, version),
        approvalsMissing: approvalsMissing(version),
        check: checkStatus(passed),
        needsCheck: needsCheck(version),
        mayApprove: mayApprove(caller, { skill, version }),
      }));
      return { versions, nextCursor };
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
