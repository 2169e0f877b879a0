import { Problem, parseInput, parseJson } from "@skillplane/contracts";
import { z } from "zod";

const EVENT = "UserPromptSubmit";

/** Claude Code replaces longer context with a short preview. */
export const CONTEXT_CHARACTERS = 10_000;

const hookInput = z.object({
  hook_event_name: z.literal(EVENT).optional(),
  session_id: z.string().optional(),
  prompt: z.string(),
});
export type HookInput = z.infer<typeof hookInput>;

export function readHookInput(stdin: string): HookInput {
  try {
    return parseInput(hookInput, parseJson(Buffer.from(stdin)));
  } catch {
    throw new Problem("invalid_input", `The hook expects the JSON of a ${EVENT} event on stdin.`);
  }
}

export function contextOutput(additionalContext: string): string {
  if (additionalContext === "") return "";
  return `${JSON.stringify({ hookSpecificOutput: { hookEventName: EVENT, additionalContext } })}\n`;
}

/** Shown to the user, and not to the model. */
export function warningOutput(cause: string): string {
  return `${JSON.stringify({ systemMessage: `Skillplane added no skills. ${cause}` })}\n`;
}
