import type { Client } from "@skillplane/client";
import { answerWith } from "./answer.ts";
import { wholeSection } from "./context.ts";
import { readConversation, saveConversation } from "./conversation-file.ts";
import { openWithFiles, warnOfMissingFiles } from "./from-server.ts";
import { closingLine } from "./mcp-loads.ts";

/**
 * A shortlisted skill as the hook would have sent it, noted so that the hook does not send it too.
 * It is undefined if the files cannot be cached, as from a sandboxed shell.
 */
export async function loadForHook(
  client: Client,
  ref: string,
  conversationId: string,
): Promise<string | undefined> {
  try {
    const section = wholeSection(await openWithFiles(client, ref));
    const { conversation } = answerWith(section, await readConversation(conversationId));
    await saveConversation(conversationId, conversation);
    return section;
  } catch (error) {
    warnOfMissingFiles(ref, error);
    return undefined;
  }
}

/** As `loadForHook`, for MCP's `load_skill`. Falls back to the text if files cannot be cached. */
export async function presentOverMcp(
  client: Client,
  skill: { ref: string; content: string },
): Promise<string> {
  const section = await openWithFiles(client, skill.ref).then(wholeSection, (error: Error) => {
    warnOfMissingFiles(skill.ref, error);
    return skill.content;
  });
  return `${section.trimEnd()}\n${closingLine(skill)}\n`;
}
