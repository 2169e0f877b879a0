import { realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { startAnthropicApi } from "./anthropic-api.ts";
import { startClaudeCode } from "./claude-code.ts";
import type { Chat, Workplace } from "./stand-in.ts";

/** The real Claude Code, with the project and the tools approved as a person would. */
export async function startClaudeCodeChat(place: Workplace): Promise<Chat> {
  const api = await startAnthropicApi();
  const projects = { [realpathSync(place.project)]: { hasTrustDialogAccepted: true } };
  writeFileSync(join(place.home, ".claude.json"), JSON.stringify({ projects }));
  const args = ["--permission-mode", "default", "--allowedTools", "Skill", "mcp__skillplane"];
  // It reads its settings as it starts, so it starts with the first prompt.
  let claude: ReturnType<typeof startClaudeCode> | undefined;
  onTestFinished(async () => {
    await claude?.stop();
    api.close();
  });

  return {
    mcp: (tool, input) => ({ name: `mcp__skillplane__${tool}`, input }),
    load: (names) => ({
      mention: "",
      calls: names.map((skill) => ({ name: "Skill", input: { skill } })),
    }),
    async say(prompt, ...calls) {
      claude ??= startClaudeCode({ ...place, api, args });
      await claude.say(prompt, ...calls.map((tool) => ({ tool })));
      return JSON.stringify(api.requests.at(-1));
    },
  };
}
