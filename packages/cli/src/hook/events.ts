/** A client whose hooks can add context to a turn. Cursor's cannot. */
export type HookClient = "claude-code" | "codex" | "gemini";

export interface HookEvent {
  /** The key under `hooks` in the client's settings. */
  event: string;
  /** The entry's `matcher`, if the hook needs only some events of that name. */
  matcher?: string;
}

const PROMPT_AND_COMPACTION: readonly HookEvent[] = [
  { event: "UserPromptSubmit" },
  { event: "PreCompact", matcher: "auto" },
  { event: "SessionStart", matcher: "compact|clear" },
];

/**
 * The events on which each client should run `skillplane hook`. The command is the same for all,
 * since the hook tells the client and the event from its input.
 */
export const HOOK_EVENTS: Record<HookClient, readonly HookEvent[]> = {
  "claude-code": PROMPT_AND_COMPACTION,
  codex: PROMPT_AND_COMPACTION,
  // Its `PreCompress` fires before every model call, whether or not anything is then compressed.
  gemini: [{ event: "BeforeAgent" }],
};
