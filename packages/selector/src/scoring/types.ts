import type { Triggers } from "@skillplane/contracts";

/** What is scored of a skill. It must not be changed once an index or a view has seen it. */
export interface IndexedSkill {
  readonly name: string;
  readonly summary: string;
  readonly whenToUse?: string | undefined;
  readonly content: string;
  readonly triggers: Triggers;
}
