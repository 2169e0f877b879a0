import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

/** `silence` leaves the request unanswered. A body that is not text is sent as JSON. */
export type MockReply =
  "silence" | { status?: number; headers?: Record<string, string>; body?: unknown };

export interface MockModel {
  url: string;
  requests: { path: string | undefined; headers: IncomingHttpHeaders; body: unknown }[];
  /** Each answers one request, in order. A request past them gets a 404. */
  replies: MockReply[];
  stop(): Promise<void>;
}

/** A chat completion whose message is this answer, as JSON. */
export function completionOf(answer: unknown, choice: object = {}): MockReply {
  const message = { role: "assistant", content: JSON.stringify(answer) };
  const choices = [{ message, finish_reason: "stop", ...choice }];
  return { body: { choices, usage: { total_tokens: 500 } } };
}

/** An OpenAI-compatible endpoint on loopback that says what it is told to. */
export async function startMockModel(): Promise<MockModel> {
  const requests: MockModel["requests"] = [];
  const replies: MockReply[] = [];
  const server = createServer(async (request, response) => {
    const { url: path, headers } = request;
    requests.push({ path, headers, body: await json(request) });
    const reply = replies.shift() ?? { status: 404 };
    if (reply === "silence") return;
    const { status = 200, body = "" } = reply;
    response.writeHead(status, reply.headers);
    response.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    replies,
    stop: async () => {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
