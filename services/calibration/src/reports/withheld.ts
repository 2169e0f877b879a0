import type { SelectionScenario } from "@skillplane/contracts";

/** Replaces a reported message in events and blobs, from which it could not be erased. */
const WITHHELD = "[a reported message]";
export const ERASED = "[erased]";

export function withheld(scenario: SelectionScenario): SelectionScenario {
  return { ...scenario, message: WITHHELD, fromReport: true };
}
