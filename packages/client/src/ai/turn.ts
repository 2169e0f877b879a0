import type { ModelMessage, UserModelMessage } from "ai";
import type { Attachment, Client } from "../index.ts";

type SelectInput = Parameters<Client["select"]>[0];

/** The fields of a selection that are the same for every turn. */
export interface SelectOptions
  extends Pick<
    SelectInput,
    "agent" | "label" | "minConfidence" | "mode" | "pinned" | "disabled" | "budget"
  > {
  /** Names the conversation. With none, each turn is a session of its own. */
  session?: string;
  /** The selection's `tools`: a skill that requires another tool is not selected by score. */
  toolNames?: string[];
}

/** What a turn's steps need from its selection. */
export interface Turn {
  session: string;
  prompt: string;
  shortlistPrompt: string;
}

const TURN_NAME_CHARACTERS = 65_536;

export function lastUserMessage(messages: ModelMessage[]): UserModelMessage | undefined {
  return messages.findLast((message) => message.role === "user");
}

/** Undefined if the user has said nothing. */
export async function selectTurn(
  client: Client,
  messages: ModelMessage[],
  { session = crypto.randomUUID(), toolNames, ...fields }: SelectOptions,
): Promise<Turn | undefined> {
  const last = lastUserMessage(messages);
  if (!last) return undefined;

  const message = textOf(last);
  // A message has no id, so its index and text name the turn. They stay the same when a call
  // resumes after a tool's approval. The server stores only a digest of the name.
  const place = messages.filter(({ role }) => role === "user").length;
  const turn = `${place}:${message.length}:${message.slice(0, TURN_NAME_CHARACTERS)}`;
  const { prompt, shortlistPrompt, scorer, warnings } = await client.selectForTurn({
    ...fields,
    message,
    attachments: attachmentsOf(last),
    session,
    turn,
    tools: toolNames,
  });
  if (scorer === "none") console.warn(warnings.join(" "));
  return { session, prompt, shortlistPrompt };
}

function textOf({ content }: UserModelMessage): string {
  if (typeof content === "string") return content;
  return content.flatMap((part) => (part.type === "text" ? part.text : [])).join("\n");
}

function attachmentsOf({ content }: UserModelMessage): Attachment[] {
  if (typeof content === "string") return [];
  const names = content.flatMap((part) => (part.type === "file" && part.filename) || []);
  return names.map((name) => ({ name }));
}
