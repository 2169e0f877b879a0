import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { digestsIn } from "@skillplane/selector/prompt";
import { writePrivate } from "../connection/home.ts";
import { warn } from "../terminal/output.ts";
import type { Answer } from "./answer.ts";
import { cacheFolder, prune } from "./cache-folder.ts";
import { type Conversation, conversation, holds, newConversation } from "./conversation.ts";
import { withBestEffortLock } from "./lock.ts";
import type { HookInput } from "./protocol.ts";

const MOST_CONVERSATIONS = 1000;

/**
 * Undefined if the client names no session. Each prompt then stands alone. A hook on local folders
 * has an id of its own, since another hook in the session carries other skills.
 */
export function conversationId(
  { session_id, agent_id }: HookInput,
  folders: readonly string[] = [],
): string | undefined {
  if (!session_id) return undefined;
  return [session_id, agent_id, ...folders].filter(Boolean).join("/");
}

/** A file that is missing or damaged reads as a new conversation. At worst a skill is sent twice. */
export async function readConversation(id: string | undefined): Promise<Conversation> {
  if (id === undefined) return newConversation();
  try {
    return conversation.parse(JSON.parse(await readFile(fileOf(id), "utf8")));
  } catch {
    return newConversation();
  }
}

/**
 * Saves an answer's conversation, and gives the context to send. A client that is connected both
 * globally and in a project runs two hooks at once, and then only the first to get here sends it.
 */
export async function commitAnswer(
  id: string | undefined,
  saved: Conversation,
  { context, conversation: next }: Answer,
): Promise<string> {
  if (id === undefined || next === saved) return context;
  return withBestEffortLock(`${fileOf(id)}.lock`, async () => {
    const latest = await readConversation(id);
    const skills = digestsIn(context);
    const isSentByAnother =
      skills.length > 0 &&
      !isDeepStrictEqual(latest, saved) &&
      skills.every((skill) => holds(latest, skill));
    if (isSentByAnother) return "";
    await saveConversation(id, next);
    return context;
  });
}

/** It only warns of a failure, since the turn should get its skills all the same. */
export async function saveConversation(id: string | undefined, state: Conversation): Promise<void> {
  if (id === undefined) return;
  try {
    const isNew = !existsSync(fileOf(id));
    await writePrivate(fileOf(id), JSON.stringify(state));
    if (isNew) await prune(cacheFolder("conversations"), { entries: MOST_CONVERSATIONS });
  } catch (error) {
    warn(`What was sent could not be noted, so it may be sent again. ${(error as Error).message}`);
  }
}

function fileOf(id: string): string {
  return join(cacheFolder("conversations"), `${hash("sha256", id)}.json`);
}
