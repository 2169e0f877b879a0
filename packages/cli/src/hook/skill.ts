import { hash } from "node:crypto";
import type { SelectionPlan, ShortlistedSkill } from "@skillplane/contracts";

/** The absolute paths of a skill's folder and of its `SKILL.md`. */
export interface OnDisk {
  directory: string;
  instructions: string;
}

/** One version of a skill, ready to be given to a model. */
export interface HookSkill {
  name: string;
  ref: string;
  summary: string;
  content: string;
  /** Where a model finds it: on this machine, or else by a command that prints it. */
  place: OnDisk | { command: string };
}

export interface HookSelection {
  plan: Pick<SelectionPlan, "selected" | "shortlist">;
  /** Gives a sentence that tells how to load any of some shortlisted skills. */
  howToLoad(shortlist: readonly ShortlistedSkill[]): string;
}

export interface SelectionRequest {
  message: string;
  /** The skills in use from the turn before, for a source that keeps no session. */
  carry: string[];
  /** The server's name for the session, if the client named one. */
  session: string | undefined;
}

/** A server, or local folders. */
export interface SkillSource {
  select(turn: SelectionRequest): Promise<HookSelection>;
  /** Undefined if the skill is gone. */
  open(ref: string): Promise<HookSkill | undefined>;
}

/** A local skill's `ref` stays the same when it is edited, so the text counts too. */
export function textDigest({ ref, content }: Pick<HookSkill, "ref" | "content">): string {
  return hash("sha256", `${ref}\n${content}`).slice(0, 12);
}
