// The little of PostgreSQL's wire protocol that sharing a session takes. A message is a type
// byte, a 32-bit length that counts itself, and a body.

const code = (letter: string): number => letter.charCodeAt(0);

/** A startup message has no type, so its first byte is the top of a small length. */
const STARTUP = 0;
const QUERY = code("Q");
const SYNC = code("S");
const READY_FOR_QUERY = code("Z");
const IDLE = code("I");
const HEADER_BYTES = 5;

export interface Reply {
  /** What the client that asked is to receive. */
  answer: Buffer;
  inTransaction: boolean;
}

/** Whether a client waits for a reply after sending this message. */
export function endsRequest(message: Buffer): boolean {
  return message[0] === STARTUP || message[0] === QUERY || message[0] === SYNC;
}

export function queryMessage(statement: string): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, QUERY);
  const body = Buffer.from(`${statement}\0`);
  header.writeInt32BE(4 + body.length, 1);
  return Buffer.concat([header, body]);
}

export function parseReply(bytes: Buffer): Reply {
  const answer: Buffer[] = [];
  let ready: Buffer | undefined;

  let offset = 0;
  while (offset < bytes.length) {
    const message = bytes.subarray(offset, offset + 1 + bytes.readInt32BE(offset + 1));
    offset += message.length;
    if (message[0] === READY_FOR_QUERY) ready = message;
    else answer.push(message);
  }

  if (!ready) {
    const lastError = answer.at(-1)?.toString("utf8", HEADER_BYTES).replaceAll("\0", " ");
    throw new Error(`The embedded database has stopped: ${lastError ?? "it gave no reason"}`);
  }
  return {
    answer: Buffer.concat([...answer, ready]),
    inTransaction: ready[HEADER_BYTES] !== IDLE,
  };
}
