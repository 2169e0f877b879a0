import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import type { Env } from "../../support/processes.ts";

export interface ToolCall {
  name: string;
  input: object;
}

/** Where a coding agent runs. `env` is all that it inherits. */
export interface Workplace {
  program: string;
  home: string;
  project: string;
  env: Env;
}

/** One conversation with a real coding agent, whose model is a stand-in. */
export interface Chat {
  /** A call to one of Skillplane's MCP tools, by the name that this client gives it. */
  mcp(tool: string, input: object): ToolCall;
  /** What the prompt must say, or the model must call, for the client to load installed skills. */
  load(names: string[]): { mention: string; calls: ToolCall[] };
  /**
   * Types a prompt, to which the model responds with these calls and then an answer. Resolves to
   * the model's last request as JSON, which is everything that the model was shown.
   */
  say(prompt: string, ...calls: ToolCall[]): Promise<string>;
}

/**
 * A model's API on loopback, until the test ends. `eventsOf` gives a reply's server-sent events,
 * which make the calls or, with none, end the turn. It is also the client's proxy, and forwards
 * nothing, so a client that tries to reach any other host fails the test.
 */
export async function startStandIn(path: RegExp, eventsOf: (calls: ToolCall[]) => object[]) {
  const unexpected: string[] = [];
  let script: ToolCall[] = [];
  let lastRequest = "";

  const server = createServer(async (request, response) => {
    if (!path.test(request.url ?? "")) {
      unexpected.push(request.url ?? "");
      return response.writeHead(404).end();
    }
    lastRequest = JSON.stringify(await json(request));
    const events = eventsOf(script.splice(0)).map((event) => `data: ${JSON.stringify(event)}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
  });
  server.on("connect", (request, socket) => {
    unexpected.push(request.url ?? "");
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  /** Runs the client for one turn, and gives the model's last request. */
  async function turn({ program, project, env }: Workplace, args: string[], calls: ToolCall[]) {
    script = [...calls];
    const proxy = { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1" };
    const stop = new AbortController();
    onTestFinished(() => stop.abort());
    const options = { cwd: project, env: { ...env, ...proxy }, signal: stop.signal };
    const running = promisify(execFile)(program, args, options);
    running.child.stdin?.end();
    await running;
    expect(unexpected).toEqual([]);
    return lastRequest;
  }

  return { url, turn };
}
