import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Chat, startStandIn, type ToolCall, type Workplace } from "./stand-in.ts";

const USER_SETTINGS = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  security: { auth: { selectedType: "gemini-api-key" } },
  // With a model named, it does not first ask another which model to use.
  model: { name: "gemini-2.5-pro" },
};

/** The real Gemini CLI, on a stand-in for the Gemini API. Each turn resumes the one before. */
export async function startGemini(place: Workplace): Promise<Chat> {
  const { url, turn } = await startStandIn(/:streamGenerateContent/, responseEvents);
  mkdirSync(join(place.home, ".gemini"), { recursive: true });
  writeFileSync(join(place.home, ".gemini/settings.json"), JSON.stringify(USER_SETTINGS));
  const env = {
    ...place.env,
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: "stand-in",
    GEMINI_CLI_TRUST_WORKSPACE: "true",
    // It would start itself a second time, with a larger heap.
    GEMINI_CLI_NO_RELAUNCH: "true",
  };
  let turns = 0;

  return {
    mcp: (tool, input) => ({ name: `mcp_skillplane_${tool}`, input }),
    load: (names) => ({
      mention: "",
      calls: names.map((name) => ({ name: "activate_skill", input: { name } })),
    }),
    say(prompt, ...calls) {
      const resume = turns++ > 0 ? ["--resume", "latest"] : [];
      const args = ["--approval-mode", "yolo", ...resume, "--prompt", prompt];
      return turn({ ...place, env }, args, calls);
    },
  };
}

function responseEvents(calls: ToolCall[]): object[] {
  const parts = calls.map(({ name, input }) => ({ functionCall: { name, args: input } }));
  const content = { role: "model", parts: parts.length > 0 ? parts : [{ text: "Done." }] };
  return [{ candidates: [{ content, finishReason: "STOP" }] }];
}
