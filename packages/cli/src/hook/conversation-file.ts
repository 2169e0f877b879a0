import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { writePrivate } from "../connection/home.ts";
import { warn } from "../terminal/output.ts";
import { cacheFolder, prune } from "./cache-folder.ts";
import { type Conversation, conversation, newConversation } from "./conversation.ts";
import type { HookInput } from "./protocol.ts";

const MOST_CONVERSATIONS = 1000;

/** Undefined if the client names no session. Each prompt then stands alone. */
export function conversationId({ session_id, agent_id }: HookInput): string | undefined {
  if (!session_id) return undefined;
  return agent_id ? `${session_id}/${agent_id}` : session_id;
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
