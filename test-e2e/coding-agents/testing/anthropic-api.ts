import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

/** What the model does at one step. With no `tool` it ends the turn. */
export interface Step {
  tool?: { name: string; input: object };
  /** The size that the client is told its context has. Near the window's, it compacts by itself. */
  inputTokens?: number;
}

export interface MessagesRequest {
  model: string;
  messages: { role: string; content: unknown }[];
  tools?: { name: string }[];
}

/** Claude Code asks for a summary in these tags when it compacts. */
const ASKS_FOR_SUMMARY = "<summary> block";

export type AnthropicApi = Awaited<ReturnType<typeof startAnthropicApi>>;

/** A stand-in for the streaming Messages API on loopback, whose model follows a script. */
export async function startAnthropicApi() {
  const script: Step[] = [];
  /** The requests for the conversation's steps, without those for a summary or a title. */
  const requests: MessagesRequest[] = [];

  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    if (request.method !== "POST" || pathname !== "/v1/messages") {
      return response.writeHead(404).end();
    }
    const body = (await json(request)) as MessagesRequest;
    const lastOfUser = body.messages.findLast(({ role }) => role === "user");
    if (!body.tools?.length || JSON.stringify(lastOfUser).includes(ASKS_FOR_SUMMARY)) {
      return stream(response, body.model, {}, "<summary>The user asked some things.</summary>");
    }
    requests.push(body);
    return stream(response, body.model, script.shift() ?? {}, "Done.");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    script,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

function stream(
  response: ServerResponse,
  model: string,
  { tool, inputTokens = 100 }: Step,
  text: string,
): void {
  const send = (type: string, data: object = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const usage = { input_tokens: inputTokens, output_tokens: 1 };
  const id = randomUUID().replaceAll("-", "");

  response.writeHead(200, { "content-type": "text/event-stream" });
  send("message_start", {
    message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage },
  });
  send("content_block_start", {
    index: 0,
    content_block: tool
      ? { type: "tool_use", id: `toolu_${id}`, name: tool.name, input: {} }
      : { type: "text", text: "" },
  });
  send("content_block_delta", {
    index: 0,
    delta: tool
      ? { type: "input_json_delta", partial_json: JSON.stringify(tool.input) }
      : { type: "text_delta", text },
  });
  send("content_block_stop", { index: 0 });
  send("message_delta", { delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage });
  send("message_stop");
  response.end();
}
