import { randomUUID } from "node:crypto";
import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Chat, startStandIn, type ToolCall, type Workplace } from "./stand-in.ts";

/** A model that Codex does not know gets its lowest limit on a tool's result. */
const userConfig = (url: string, project: string) => `
model = "stand-in"
model_provider = "stand-in"
check_for_update_on_startup = false
# On a busy machine, the first request would otherwise go out before MCP has started.
mcp_optional_startup_grace_ms = 30000
analytics.enabled = false
features = { apps = false, plugins = false, shell_snapshot = false }
model_providers.stand-in = { name = "stand-in", base_url = "${url}/v1" }
projects.${JSON.stringify(realpathSync(project))}.trust_level = "trusted"
`;

/** The flag is Codex's way for a script to do what a person does with /hooks. */
const EXEC = ["exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust"];

/** The real Codex, on a stand-in for the Responses API. Each turn resumes the one before. */
export async function startCodex(place: Workplace): Promise<Chat> {
  const { url, turn } = await startStandIn(/^\/v1\/responses$/, responseEvents);
  mkdirSync(join(place.home, ".codex"), { recursive: true });
  writeFileSync(join(place.home, ".codex/config.toml"), userConfig(url, place.project));
  let turns = 0;

  return {
    mcp: (name, input) => ({ name, input }),
    load: (names) => ({ mention: names.map((name) => `$${name}`).join(" "), calls: [] }),
    say(prompt, ...calls) {
      const resume = turns++ > 0 ? ["resume", "--last"] : [];
      return turn(place, [...EXEC, ...resume, prompt], calls);
    },
  };
}

function responseEvents(calls: ToolCall[]): object[] {
  const answer = {
    type: "message",
    role: "assistant",
    content: [{ type: "output_text", text: "Done." }],
  };
  const items = calls.map(({ name, input }) => ({
    type: "function_call",
    call_id: randomUUID(),
    namespace: "mcp__skillplane",
    name,
    arguments: JSON.stringify(input),
  }));
  return [
    ...(items.length > 0 ? items : [answer]).map((item) => ({
      type: "response.output_item.done",
      item,
    })),
    { type: "response.completed", response: { id: randomUUID() } },
  ];
}
