import { Problem } from "@skillplane/contracts";
import { type Caller, requireScope } from "@skillplane/service-kit";

/**
 * A sync overwrites skills, as a merge does. So it needs an admin, or a token bound to this source.
 * A viewer token that is bound to it, as a pull request's job holds, can only make dry runs.
 */
export function requireSource(
  caller: Caller,
  { source, dryRun }: { source: string; dryRun?: boolean },
): void {
  if (caller.source === undefined) {
    requireScope(caller, "admin", `Syncing with a token that is not bound to "${source}"`);
  } else if (caller.source !== source) {
    const detail = `This token is bound to the source "${caller.source}", not to "${source}".`;
    throw new Problem("forbidden", detail);
  } else if (caller.scope === "viewer" && !dryRun) {
    const detail =
      "This viewer token can only make a dry run. Sync with the source's operator token.";
    throw new Problem("forbidden", detail);
  }
}
