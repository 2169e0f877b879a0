import type { ProblemCode } from "@skillplane/contracts";

export interface Counts {
  added: number;
  /** Scenarios with another label, or terms and thresholds with another value. */
  changed: number;
  removed: number;
}

export const NO_CHANGES: Counts = { added: 0, changed: 0, removed: 0 };

/** What a pull does to one skill of the tree. */
export interface PulledSkill {
  /** Its name on the server, which is still the former one after a rename in the tree. */
  name: string;
  /** Its folder in the repository. */
  path: string;
  /** `new`: no sync has brought it to the server yet. */
  status: "pulled" | "unchanged" | "new" | "refused";
  scenarios: Counts;
  triggers: Counts;
  /** How many messages of end users it writes. */
  reportedMessages: number;
  /** Those that it writes or deletes. */
  files: string[];
  code?: ProblemCode;
  error?: string;
}
