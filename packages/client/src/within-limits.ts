import { type Attachment, limits } from "@skillplane/contracts";

/** What is kept of each end of a long message. At three bytes a character, both fit the limit. */
const END_CHARACTERS = 32_000;
const ATTACHMENTS = 100;
const NAME_CHARACTERS = 256;
const TYPE_CHARACTERS = 128;

interface UserInput {
  message: string;
  attachments?: Attachment[] | undefined;
}

/** Cuts what an end user sends down to the server's limits, so that no turn is refused for it. */
export function withinLimits<Input extends UserInput>(input: Input): Input {
  const attachments = input.attachments?.slice(0, ATTACHMENTS).map(shortened);
  return { ...input, message: withoutMiddle(input.message), attachments };
}

/** A long message is mostly pasted text, and the request comes before or after that. */
function withoutMiddle(message: string): string {
  if (new TextEncoder().encode(message).length <= limits.selectionMessageBytes) return message;
  return `${message.slice(0, END_CHARACTERS)}\n${message.slice(-END_CHARACTERS)}`;
}

/** The end of a name has its extension. */
function shortened({ name, type, ...others }: Attachment): Attachment {
  return { ...others, name: name.slice(-NAME_CHARACTERS), type: type?.slice(0, TYPE_CHARACTERS) };
}
