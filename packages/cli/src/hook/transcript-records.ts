// No client documents its transcript. These shapes are those of the releases that the system tests
// run, and a record of any other shape is passed over.

import { digestsIn } from "@skillplane/selector/prompt";
import type { ContextEvent } from "./conversation.ts";
import { loadedOverMcp } from "./mcp-loads.ts";

/** A message's content: plain text, or a list of texts and other parts. */
type Content = string | (string | Part)[];

interface Part {
  text?: string;
  functionResponse?: { name?: string; response?: { output?: string } };
}

interface ClaudeCodeRecord {
  type?: string;
  subtype?: string;
  isSidechain?: boolean;
  isMeta?: boolean;
  compactMetadata?: { preservedSegment?: object };
  message?: { content?: Content };
  attachment?: { type?: string; content?: Content; skills?: { name: string }[] };
  toolUseResult?: { commandName?: string; stdout?: string; file?: ReadFile };
}

interface ReadFile {
  filePath?: string;
  /** How many of the file's lines the model was given. */
  numLines?: number;
  totalLines?: number;
}

interface CodexRecord {
  type?: string;
  payload?: { type?: string; role?: string; content?: Content; output?: unknown };
}

interface GeminiRecord {
  type?: string;
  content?: Content;
  $rewindTo?: string;
  $patch?: { removeIds?: string[] };
}

const CLAUDE_CODE_SKILL = /^Base directory for this skill: (?:.*[\\/])?(.+)/;
const CODEX_SKILL = /^<skill>\n<name>(?:[^<]*:)?([^<]+)<\/name>/;
const GEMINI_SKILL = /^<activated_skill name="([^"]+)">/;

export const FORGETS_ALL: ContextEvent = { type: "compacted", keepsUnanswered: false };

/** The events in one transcript line. No field names the client, so all three parsers are tried. */
export function changesIn(line: string): ContextEvent[] {
  try {
    const record = JSON.parse(line);
    return [...inClaudeCode(record), ...inCodex(record), ...inGemini(record)];
  } catch {
    return [];
  }
}

function inClaudeCode(record: ClaudeCodeRecord): ContextEvent[] {
  const { type, attachment, toolUseResult } = record;
  // A subagent's context is not the conversation's.
  if (record.isSidechain) return [];
  if (type === "assistant") return [{ type: "answered" }];
  if (record.subtype === "compact_boundary") {
    const keepsUnanswered = record.compactMetadata?.preservedSegment !== undefined;
    return [{ type: "compacted", keepsUnanswered }];
  }
  if (attachment?.type === "hook_additional_context") {
    return sentIn(textsOf(attachment.content)).map((sent) => ({ ...sent, isUnanswered: true }));
  }
  if (attachment?.type === "invoked_skills") {
    return attachment.skills?.map(({ name }) => invoked(name)) ?? [];
  }
  if (toolUseResult?.commandName) return [invoked(toolUseResult.commandName)];
  if (record.isMeta) return loadedIn(textsOf(record.message?.content), CLAUDE_CODE_SKILL);

  if (toolUseResult?.file) return readWhole(toolUseResult.file);
  return [...sentIn(textsOf(toolUseResult?.stdout)), ...loadedOverMcp(toolUseResult)];
}

function readWhole({ filePath: path, numLines = 0, totalLines = 0 }: ReadFile): ContextEvent[] {
  const isWholeMarkdown = path?.toLowerCase().endsWith(".md") && numLines >= totalLines;
  return path && isWholeMarkdown ? [{ type: "read", path }] : [];
}

/** A plugin's skill is `plugin:name`. */
function invoked(command: string): ContextEvent {
  return { type: "added", name: command.replace(/^.*:/, "") };
}

function inCodex({ type, payload }: CodexRecord): ContextEvent[] {
  if (type === "compacted" || payload?.type === "thread_rolled_back") return [FORGETS_ALL];
  if (type !== "response_item") return [];
  if (payload?.output) return loadedOverMcp(payload.output);
  if (payload?.role === "developer") return sentIn(textsOf(payload.content));
  return payload?.role === "user" ? loadedIn(textsOf(payload.content), CODEX_SKILL) : [];
}

function inGemini({ type, content, $rewindTo, $patch }: GeminiRecord): ContextEvent[] {
  if ($rewindTo || $patch?.removeIds) return [FORGETS_ALL];
  if (type !== "user") return [];
  const texts = textsOf(content);
  const fromHooks = texts.filter((text) => text.startsWith("<hook_context>"));
  return [...sentIn(fromHooks), ...loadedIn(texts, GEMINI_SKILL), ...loadedOverMcp(texts)];
}

function textsOf(content: Content | undefined): string[] {
  return [content ?? []].flat().flatMap((part) => {
    if (typeof part === "string") return part;
    return part.text ?? part.functionResponse?.response?.output ?? [];
  });
}

/** The skills that the hook sent in these texts. */
function sentIn(texts: string[]): Extract<ContextEvent, { type: "added" }>[] {
  return texts.flatMap(digestsIn).map((skill) => ({ type: "added", ...skill }));
}

/** The skills that the client loaded, each known by how its text opens. */
function loadedIn(texts: string[], opening: RegExp): ContextEvent[] {
  return texts.flatMap((text) => {
    const name = opening.exec(text)?.[1];
    return name === undefined ? [] : { type: "added", name };
  });
}
