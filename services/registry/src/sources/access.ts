import { Problem } from "@skillplane/contracts";
import { type Caller, requireScope } from "@skillplane/service-kit";

/** A sync overwrites skills, as a merge does. So it needs an admin, or a token bound to this source. */
export function requireSource(caller: Caller, source: string): void {
  if (caller.source === undefined) {
    requireScope(caller, "admin", `Syncing with a token that is not bound to "${source}"`);
  } else if (caller.source !== source) {
    const detail = `This token is bound to the source "${caller.source}", not to "${source}".`;
    throw new Problem("forbidden", detail);
  }
}
