// MCP does not tell a server which conversation a call belongs to, so the server cannot note a load
// for the hook. It ends the skill's text with a line that the hook finds in the transcript.

import type { ContextEvent } from "./conversation.ts";
import { type HookSkill, textDigest } from "./skill.ts";

/** It has no character that JSON escapes, since a client may record a result as JSON within JSON. */
const CLOSING_LINE = /\[End of the skill ([^\s@]+)@\d+, digest (\w+)\]/g;

export function closingLine(skill: Pick<HookSkill, "ref" | "content">): string {
  return `[End of the skill ${skill.ref}, digest ${textDigest(skill)}]`;
}

/** The skills whose closing line is in a tool's result, which shows that it was not cut short. */
export function loadedOverMcp(result: unknown): ContextEvent[] {
  const lines = JSON.stringify(result ?? "").matchAll(CLOSING_LINE);
  return Array.from(lines, ([, name = "", digest]) => ({ type: "added", name, digest }));
}
