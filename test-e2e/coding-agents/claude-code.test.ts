import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { asks, bike, bread, manyTeas, tea } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";
import { startAnthropicApi } from "./testing/anthropic-api.ts";
import { startClaudeCode } from "./testing/claude-code.ts";
import { INSTALL_TIMEOUT_MS, installCodingAgent } from "./testing/install.ts";

const LAST_STEP = "Bake it until it sounds hollow.";
const KITCHEN = {
  "brew-tea/SKILL.md": skillMd(tea.name, tea.summary, "", tea.content),
  "fix-puncture/SKILL.md": skillMd(bike.name, bike.summary, "", bike.content),
  "bake-sourdough/SKILL.md": skillMd(
    bread.name,
    bread.summary,
    "",
    "Fold.\n".repeat(1800) + LAST_STEP,
  ),
  "bake-sourdough/references/flours.md": "Rye ferments fastest.",
};
/** So near the end of its context window, Claude Code compacts before the next request. */
const FULL = { inputTokens: 990_000 };

let program: string;
let system: Awaited<ReturnType<typeof startEmbedded>>;

beforeAll(async () => {
  program = await installCodingAgent("claude-code");
  system = await startEmbedded();
}, INSTALL_TIMEOUT_MS);
afterAll(() => system?.stop());

const times = (text: string, request: string) => request.split(text).length - 1;
const tool = (name: string, input: object) => ({ tool: { name, input } });

/** Real Claude Code in a new project, with the hook on these skills. */
async function start(
  source: string,
  { files = KITCHEN, installed = [], onPromptsAlone = false } = {},
) {
  const [home, project, skills] = [folder(), folder(), folder(files)];
  const tenant = await createTenant(system.address);
  await tenant.cli(["import", skills]);

  expect(await tenant.cli(["connect", "claude-code"], { cwd: project })).toMatchObject({ code: 0 });
  const settingsFile = join(project, ".claude", "settings.json");
  const { hooks } = JSON.parse(readFileSync(settingsFile, "utf8"));
  const from = source === "--dir" ? ` --dir "${skills}"` : "";
  for (const event of Object.keys(hooks)) {
    if (onPromptsAlone && event !== "UserPromptSubmit") delete hooks[event];
    else hooks[event][0].hooks[0].command += ` --timeout 25000${from}`;
  }
  writeFileSync(settingsFile, JSON.stringify({ hooks }));
  // These tests are of the hook alone.
  rmSync(join(project, ".mcp.json"));

  for (const name of installed) await tenant.cli(["install", name], { cwd: project });

  const api = await startAnthropicApi();
  const env = { ...tenant.env, SKILLPLANE_ENCODER: "off" };
  const allowed = ["Skill", "Bash", "Read(~/.cache/skillplane/skills/**)", `Read(/${skills}/**)`];
  const args = ["--permission-mode", "default", "--allowedTools", ...allowed];
  const claude = startClaudeCode({ program, api, home, project, env, args });
  onTestFinished(async () => {
    await claude.stop();
    api.close();
  });
  return claude;
}

describe.for(["a server", "--dir"])("with %s", (source) => {
  test("the model holds a skill once: over three turns, after compaction, and after /clear", async () => {
    const { say } = await start(source);

    const requests = [await say(asks.tea), await say("yes, do it"), await say(asks.tea)];
    await say("/compact");
    const compacted = await say("yes, do it");
    requests.push(compacted, await say(asks.tea));
    await say("/clear");
    requests.push(await say(asks.tea));

    expect(requests.map((request) => times(tea.content, request))).toEqual([1, 1, 1, 1, 1, 1]);
    expect(compacted).not.toContain(asks.tea);
  });

  test("and once when Claude Code compacts by itself, in a turn or at its start", async () => {
    const { say } = await start(source);

    const inTurn = await say(asks.tea, { ...tool("Bash", { command: "true" }), ...FULL });
    const next = await say("yes, do it", FULL);
    const atStart = await say(asks.tea, FULL);
    const justSent = await say(asks.bike);
    const last = await say(asks.bike);

    expect(inTurn).toContain("being continued from a previous conversation");
    expect([inTurn, next, atStart].map((request) => times(tea.content, request))).toEqual([
      1, 1, 1,
    ]);
    expect([justSent, last].map((request) => times(bike.content, request))).toEqual([1, 1]);
    expect(last).not.toContain(tea.content);
  });

  test("and once when it is also installed, whether the user or the model loads that", async () => {
    const { say } = await start(source, { installed: [tea.name, bike.name] });

    await say("/brew-tea oolong");
    await say("hello", tool("Skill", { skill: bike.name }));
    const requests = [await say(asks.tea), await say(asks.bike)];
    await say("/compact");
    requests.push(await say(asks.tea), await say(asks.bike));

    for (const { content } of [tea, bike]) {
      expect(requests.map((request) => times(content, request))).toEqual([1, 1, 1, 1]);
    }
    expect(requests.join()).not.toContain("team's registry");
  });

  test("the model reads a skill past the cap, and its references, from the path it is given", async () => {
    const { say } = await start(source);

    const pointed = await say("/bake-sourdough with rye");
    const [, directory] = /Base directory for this skill: (.+?)\\n/.exec(pointed);
    const read = (path: string) => tool("Read", { file_path: join(directory, path) });
    const request = await say("yes, do it", read("SKILL.md"), read("references/flours.md"));

    expect(pointed).not.toContain("load_skill");
    expect(times(LAST_STEP, request)).toBe(1);
    expect(request).toContain("Rye ferments fastest.");
  });

  test("a shortlisted skill that the model loads is not sent as well", async () => {
    const files = manyTeas.map(({ name, summary, content }) => [
      `${name}/SKILL.md`,
      skillMd(name, summary, "", content),
    ]);
    const { say } = await start(source, { files: Object.fromEntries(files) });

    const offer = /<skill_shortlist>.*/.exec(await say(asks.tea))[0].replaceAll('\\"', '"');
    const [, ref, way] = /\\n- (brew-(\w+)-tea@1)/.exec(offer);
    const load =
      source === "--dir"
        ? tool("Read", { file_path: new RegExp(`${ref} is "(.+?)"`).exec(offer)[1] })
        : tool("Bash", { command: /`(.+?)`/.exec(offer)[1].replace("REF", ref) });
    await say("hello", load);
    const request = await say(`/brew-${way}-tea`);

    expect(times(`Steep it the ${way} way.`, request)).toBe(1);
    expect(request).toContain(`${ref} applies again`);
  });
});

test("an installed skill that Claude Code does not load comes from the hook, once", async () => {
  const { say } = await start("a server", { installed: [tea.name, bike.name, bread.name] });

  const requests = [await say(asks.tea), await say("yes, do it"), await say(asks.tea)];
  const secondCommand = await say("/bake-sourdough /fix-puncture");

  expect(requests.map((request) => times(tea.content, request))).toEqual([1, 1, 1]);
  expect([LAST_STEP, bike.content].map((text) => times(text, secondCommand))).toEqual([1, 1]);
});

test("with a hook on prompts alone, a skill still comes once more after compaction", async () => {
  const { say } = await start("--dir", { onPromptsAlone: true });

  await say(asks.tea);
  await say("/compact");

  expect(times(tea.content, await say(asks.tea))).toBe(1);
  expect(times(tea.content, await say(asks.tea))).toBe(1);
});

test("a background task's notice selects nothing", async () => {
  const { say, endOfTurn } = await start("--dir");
  const task = { command: "sleep 2", description: asks.tea, run_in_background: true };

  let request = await say("hello", tool("Bash", task));
  if (!request.includes("<task-notification>")) request = await endOfTurn();

  expect(request).toMatch(/<task-notification>.*steep oolong tea/);
  expect(request).not.toContain(tea.content);
});
