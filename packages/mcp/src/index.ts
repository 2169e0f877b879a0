// The MCP server, which offers selection as tools and skills as resources. It is built on the SDK,
// and served by the gateway over HTTP and by `skillplane mcp` over stdio. Start at server.ts.

import type { IncomingMessage, ServerResponse } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { McpOptions } from "./options.ts";
import { createServer } from "./server.ts";

/** Answers one Streamable HTTP request. Nothing is kept, so any replica can take the next. */
export async function answerMcpRequest(
  options: McpOptions,
  request: IncomingMessage,
  response: ServerResponse,
  parsedBody?: unknown,
): Promise<void> {
  // No change is ever announced, so a subscription would only hold a connection open.
  const handler = createMcpHandler(() => createServer(options), { maxSubscriptions: 0 });
  await toNodeHandler(handler)(request, response, parsedBody);
}

/** Serves this process's stdin and stdout until the client closes them. */
export function serveMcpOverStdio(options: McpOptions): void {
  serveStdio(() => createServer(options));
}
