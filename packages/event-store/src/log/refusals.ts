import { Problem } from "@skillplane/contracts";

export function writeConflict(stream: string, version: number, expected: number): Problem {
  return new Problem(
    "write_conflict",
    `Another write changed ${stream} first: it is at version ${version}, ` +
      `not ${expected}. Try again.`,
  );
}

export function foreignPosition(): Problem {
  return new Problem(
    "invalid_input",
    "That is not a position in this store's log. Pass one back exactly as it was given.",
  );
}

export function stillRestoring(): Problem {
  return new Problem(
    "unavailable",
    "The database is being restored, or is a standby that has yet to catch up. Try again.",
  );
}
