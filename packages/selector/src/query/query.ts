import type { Attachment } from "@skillplane/contracts";
import { describeAttachments } from "./attachments.ts";
import { exclusionsIn } from "./exclusions.ts";
import { withoutLinks } from "./links.ts";
import { type Passage, passagesOf } from "./passages.ts";

/** What the user sent. */
export interface Query {
  message: string;
  attachments?: readonly Attachment[] | undefined;
}

/** A query as it is scored. It depends on no catalogue. */
export interface ParsedQuery {
  /** As it was typed, which is what triggers are compared with. */
  message: string;
  /** The message less its links and exclusions, with the attachments mentioned. */
  text: string;
  passages: Passage[];
  /** The names of the skills that the message rules out. */
  excluded: ReadonlySet<string>;
}

export function parseQuery({ message, attachments = [] }: Query): ParsedQuery {
  const { names: excluded, rest } = exclusionsIn(withoutLinks(message));
  const text = rest.trim();
  const passages = passagesOf(text);
  if (attachments.length === 0) return { message, text, passages, excluded };

  const files = describeAttachments(attachments);
  return {
    message,
    text: `${text} (${files})`,
    passages: [...passages, { role: "request", text: `(${files})` }],
    excluded,
  };
}
