import { limits, Problem } from "@skillplane/contracts";
import type { Message, Requester } from "./bus.ts";
import { pack, throwIfFault, unpack } from "./packet.ts";
import { checkSubject } from "./subject.ts";

/** The part of a nats.js connection that requests need. Versions 2 and 3 both have it. */
export interface RequestingConnection {
  /** The server's INFO message. It may change after a reconnect. */
  readonly info?: { max_payload: number } | undefined;
  request(
    subject: string,
    data: Uint8Array,
    options: { timeout: number; headers?: unknown },
  ): Promise<{ data: Uint8Array; headers?: Iterable<[string, string[]]> }>;
}

/** Sends requests over a connection that the caller opened, and will close. */
export function natsRequester(connection: RequestingConnection): Requester {
  const maxPayload = (): number => connection.info?.max_payload ?? limits.busMessageBytes;
  return {
    get maxPayload(): number {
      return maxPayload();
    },
    async request(subject, message, { timeoutMs }): Promise<Message> {
      checkSubject(subject);
      const { data, headers } = pack(message, maxPayload());
      const packet = await connection
        .request(subject, data, { timeout: timeoutMs, headers })
        .catch((error: Error) => {
          throw toProblem(error, subject, timeoutMs);
        });
      const reply = unpack(packet);
      throwIfFault(reply);
      return reply;
    },
  };
}

// The caller's copy of nats.js has error classes of its own, so `instanceof` would not see them.
function toProblem(error: Error & { code?: string }, subject: string, timeoutMs: number): Problem {
  if (error.name === "TimeoutError" || error.code === "TIMEOUT") {
    return new Problem("timeout", `No reply to ${subject} came within ${timeoutMs} ms. Try again.`);
  }
  return new Problem(
    "unavailable",
    `Nothing answers ${subject} (${error.message}). Check that its service and the bus are running.`,
  );
}
