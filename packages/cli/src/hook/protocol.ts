import { Problem, parseInput, parseJson } from "@skillplane/contracts";
import { z } from "zod";
import type { HookClient } from "./events.ts";

const common = z.object({
  session_id: z.string().nullish(),
  /** Set in a subagent, which shares the session's id but has a conversation of its own. */
  agent_id: z.string().nullish(),
  transcript_path: z.string().nullish(),
  cwd: z.string().nullish(),
});

const promptEvent = common.extend({
  hook_event_name: z.enum(["UserPromptSubmit", "BeforeAgent"]).default("UserPromptSubmit"),
  prompt: z.string(),
  /** Only Codex sends it. */
  turn_id: z.string().nullish(),
});

const hookInput = z.union([
  promptEvent,
  common.extend({ hook_event_name: z.literal("PreCompact"), trigger: z.string().nullish() }),
  common.extend({ hook_event_name: z.literal("SessionStart"), source: z.string().nullish() }),
]);

export type PromptEvent = z.infer<typeof promptEvent>;
export type HookInput = z.infer<typeof hookInput>;

export function readHookInput(stdin: string): HookInput {
  try {
    return parseInput(hookInput, parseJson(Buffer.from(stdin)));
  } catch {
    throw new Problem(
      "invalid_input",
      "The hook expects on stdin the JSON of a UserPromptSubmit, BeforeAgent, PreCompact or SessionStart event.",
    );
  }
}

export function clientOf({ hook_event_name, turn_id }: PromptEvent): HookClient {
  if (hook_event_name === "BeforeAgent") return "gemini";
  return turn_id ? "codex" : "claude-code";
}

/** How much context a client takes from a hook, in the unit that it counts. */
export interface ContextLimit {
  most: number;
  sizeOf(text: string): number;
}

/** Claude Code and Codex replace longer context with a preview. Gemini CLI sets no limit itself. */
export const CONTEXT_LIMITS: Record<HookClient, ContextLimit> = {
  "claude-code": { most: 10_000, sizeOf: (text) => text.length },
  codex: { most: 10_000, sizeOf: (text) => Buffer.byteLength(text) },
  gemini: { most: 32_000, sizeOf: (text) => text.length },
};

export const FILE_ADVICE: Partial<Record<HookClient, string>> = {
  gemini: "read_file refuses a path outside the workspace, so read those in the shell.\n",
};

export function contextOutput({ hook_event_name }: HookInput, additionalContext: string): string {
  if (additionalContext === "") return "";
  const hookSpecificOutput = { hookEventName: hook_event_name, additionalContext };
  return `${JSON.stringify({ hookSpecificOutput })}\n`;
}

/** Shown to the user, and not to the model. */
export function warningOutput(cause: string): string {
  return `${JSON.stringify({ systemMessage: `Skillplane added no skills. ${cause}` })}\n`;
}
