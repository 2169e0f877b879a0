/** The tags in which clients wrap text of their own: notices, other agents' messages, and output. */
const CLIENT_TAGS = [
  ...[String.raw`[\w-]+[-_]notification`, "system-reminder", "system-note"],
  ...["teammate-message", "agent-message", "cross-session-message", "relay", "wake", "tick"],
  ...["mcp-resource-update", "mcp-polling-update", "ide_opened_file", "ide_selection"],
  ...["local-command-caveat", "local-command-stdout", "local-command-stderr"],
  ...["bash-input", "bash-stdout", "bash-stderr", "user_shell_command"],
  ...["turn_aborted", "codex_internal_context"],
];
const OPENING_TAG = new RegExp(String.raw`^<(${CLIENT_TAGS.join("|")})(?:\s[^<>]*)?>`);

/** From these words on, the whole prompt is the client's. */
const CLIENT_OPENINGS = [
  "[SYSTEM NOTIFICATION - NOT USER INPUT]",
  "Another Claude session sent a message",
  "A peer session sent a message",
  "Read the output file to retrieve the result:",
  "Stop hook feedback:",
  "This session is being continued from a previous conversation",
];

/**
 * What a person asked in a prompt. Clients also submit prompts of their own, as when a background
 * task ends, and for those it is empty.
 */
export function requestIn(prompt: string): string {
  let rest = prompt.trimStart();
  for (let length = blockLength(rest); length > 0; length = blockLength(rest)) {
    rest = rest.slice(length).trimStart();
  }
  return CLIENT_OPENINGS.some((opening) => rest.startsWith(opening)) ? "" : rest;
}

/** The length of the client's block that starts the text, or 0 if none does. */
function blockLength(text: string): number {
  const tag = OPENING_TAG.exec(text)?.[1];
  if (tag === undefined) return 0;
  const closing = `</${tag}>`;
  const end = text.indexOf(closing);
  return end === -1 ? 0 : end + closing.length;
}
