import { z } from "zod";
import type { HookClient } from "./events.ts";

const heldSkill = z.object({
  name: z.string(),
  /** Of the text that the hook sent. It is absent if the client loaded its own copy. */
  digest: z.string().optional(),
  /** It came with a prompt that the model has not yet answered. */
  isUnanswered: z.boolean().optional(),
});

export const conversation = z.object({
  client: z.enum(["claude-code", "codex", "gemini"] satisfies HookClient[]).default("claude-code"),
  /** The skills that the model's context holds. */
  held: z.array(heldSkill).default([]),
  /** The paths of the Markdown files that the model has read, and its context still holds. */
  readFiles: z.array(z.string()).default([]),
  /** The versions that the last prompt selected. */
  inUse: z.array(z.object({ name: z.string(), ref: z.string() })).default([]),
  /** Whether the compaction under way interrupts a turn, so that no prompt will follow it. */
  isCompactingInTurn: z.boolean().default(false),
  /** How far the client's transcript has been read. */
  transcript: z.object({ path: z.string(), bytes: z.int().min(0) }).optional(),
});

/** What the hook knows of one conversation between a client and its model. */
export type Conversation = z.infer<typeof conversation>;

/** Something that changes what the model's context holds. */
export type ContextEvent =
  | { type: "added"; name: string; digest?: string; isUnanswered?: boolean }
  | { type: "read"; path: string }
  | { type: "answered" }
  | { type: "compacted"; keepsUnanswered: boolean };

export function newConversation(): Conversation {
  return conversation.parse({});
}

export function afterChange(before: Conversation, change: ContextEvent): Conversation {
  const { held, readFiles } = before;
  switch (change.type) {
    case "added": {
      const { type: _, ...skill } = change;
      return { ...before, held: [...held.filter(({ name }) => name !== skill.name), skill] };
    }
    case "read":
      return { ...before, readFiles: [...new Set([...readFiles, change.path])] };
    case "answered":
      return { ...before, held: held.map(({ name, digest }) => ({ name, digest })) };
    case "compacted": {
      const kept = held.filter((skill) => skill.isUnanswered && change.keepsUnanswered);
      return { ...before, held: kept, readFiles: [] };
    }
  }
}

/** If the client loaded its own copy, the hook sends no version: two texts could disagree. */
export function isLoadedByClient({ held }: Conversation, name: string): boolean {
  return held.some((skill) => skill.name === name && skill.digest === undefined);
}

/** At a new prompt, this means that the user interrupted the last one, and may have taken it back. */
export function isUnanswered({ held }: Conversation, name: string): boolean {
  return held.some((skill) => skill.name === name && skill.isUnanswered);
}

export function holds(
  { held, readFiles }: Conversation,
  { name, digest, path }: { name: string; digest: string; path?: string | undefined },
): boolean {
  const sent = held.find((skill) => skill.name === name);
  return sent ? sent.digest === digest : path !== undefined && readFiles.includes(path);
}
