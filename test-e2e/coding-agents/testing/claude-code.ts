import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Env } from "../../support/processes.ts";
import type { AnthropicApi, Step } from "./anthropic-api.ts";

/** With these, Claude Code talks to nothing but the API that it is given. */
const NO_OTHER_TRAFFIC = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
  DISABLE_TELEMETRY: "1",
  DISABLE_ERROR_REPORTING: "1",
  DISABLE_AUTOUPDATER: "1",
};

export interface ClaudeCodeOptions {
  program: string;
  api: AnthropicApi;
  home: string;
  project: string;
  env?: Env;
  args?: string[];
}

/** One conversation with the real Claude Code, which stays running between the turns. */
export function startClaudeCode({ program, api, home, project, env, args }: ClaudeCodeOptions) {
  const streaming = ["--input-format", "stream-json", "--output-format", "stream-json"];
  const child = spawn(program, ["--print", "--verbose", ...streaming, ...(args ?? [])], {
    cwd: project,
    env: {
      PATH: process.env.PATH,
      HOME: home,
      CLAUDE_CODE_TMPDIR: home,
      ANTHROPIC_BASE_URL: api.url,
      ANTHROPIC_API_KEY: "stand-in",
      ...NO_OTHER_TRAFFIC,
      ...env,
    },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();

  /** Waits for a turn to end, and gives the messages of the model's latest request as JSON. */
  async function endOfTurn(): Promise<string> {
    for (;;) {
      const { value, done } = await lines.next();
      if (done) throw new Error("Claude Code ended in the middle of a turn.");
      const { type, is_error, result } = JSON.parse(value);
      if (type !== "result") continue;
      if (is_error) throw new Error(`The turn failed: ${result}`);
      return JSON.stringify(api.requests.at(-1)?.messages ?? []);
    }
  }

  return {
    endOfTurn,
    /** Types a prompt, to which the model responds with these steps and then an answer. */
    say(content: string, ...steps: Step[]): Promise<string> {
      api.script.push(...steps);
      child.stdin.write(
        `${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`,
      );
      return endOfTurn();
    },
    async stop() {
      child.kill();
      await closed;
    },
  };
}
