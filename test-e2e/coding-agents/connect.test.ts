import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createClient } from "@skillplane/client";
import { afterAll, beforeAll, expect, test } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { BIN, run } from "../support/processes.ts";
import { asks, bike, bread, tea } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";
import { startClaudeCodeChat } from "./testing/claude-code-chat.ts";
import { startCodex } from "./testing/codex.ts";
import { startGemini } from "./testing/gemini.ts";
import { type CodingAgent, INSTALL_TIMEOUT_MS, installCodingAgent } from "./testing/install.ts";

const CLIENTS = { "claude-code": startClaudeCodeChat, codex: startCodex, gemini: startGemini };
/** With these set, `--global` would write to a developer's own settings. */
const NO_OWN_FOLDERS = { CLAUDE_CONFIG_DIR: "", CODEX_HOME: "", GEMINI_CLI_HOME: "" };

/** Five pages, which is past every limit of Codex, with characters that grow in UTF-8 and in JSON. */
const VERSES = Array.from({ length: 2000 }, (_, line) => `Verse ${line}: "茶" \\ 🍵.`);
const PAGES = [1, 2, 3, 4, 5];
const marked = { name: "knit-socks", summary: "Knit woollen socks.", content: "Turn the heel." };
const nameless = { name: "tune-piano", summary: "Tune a piano.", content: "Start from middle A." };
const SKILLS = {
  ...Object.fromEntries(
    [tea, bike, bread].map(({ name, summary, content }) => [
      name,
      skillMd(name, summary, "", content),
    ]),
  ),
  "recite-epic": skillMd("recite-epic", "Recite the epic.", "", VERSES.join("\n")),
  "knit-socks": `\uFEFF${skillMd(marked.name, marked.summary, "", marked.content)}`,
  "tune-piano": `---\ndescription: ${nameless.summary}\n---\n\n${nameless.content}\n`,
};

let system: Awaited<ReturnType<typeof startEmbedded>>;
let runtimeToken: string;

beforeAll(async () => {
  await Promise.all(Object.keys(CLIENTS).map(installCodingAgent));
  system = await startEmbedded();
  const owner = createClient({ url: system.address.url, token: system.address.ownerToken });
  for (const [name, text] of Object.entries(SKILLS)) {
    const files = [{ path: "SKILL.md", data: Buffer.from(text).toString("base64") }];
    await owner.publishSkill({ folder: name, files });
  }
  runtimeToken = (await owner.createToken({ scope: "runtime" })).token;
}, INSTALL_TIMEOUT_MS);
afterAll(() => system?.stop());

const times = (text: string, request: string) => request.split(text).length - 1;
const versesIn = (request: string) =>
  request.match(/Verse \d+:.*?\./g).map((verse) => JSON.parse(`"${verse}"`));

/** A new user's home and project, with `skillplane` on the PATH, after `connect` and `install`. */
async function start(
  client: CodingAgent,
  { options = [], installed = [], access = { SKILLPLANE_TOKEN: runtimeToken } } = {},
) {
  const [home, project, bin] = [folder(), folder(), folder()];
  symlinkSync(BIN, join(bin, "skillplane"));
  const env = {
    PATH: bin + delimiter + process.env.PATH,
    HOME: home,
    XDG_CACHE_HOME: join(home, ".cache"),
    SKILLPLANE_URL: system.address.url,
    ...access,
  };
  const program = await installCodingAgent(client);
  const chat = await CLIENTS[client]({ program, home, project, env });

  const cli = (...args: string[]) =>
    run(args, { cwd: project, env: { ...env, ...NO_OWN_FOLDERS } });
  const connected = await cli("connect", client, "--json", ...options);
  expect(connected).toMatchObject({ code: 0, stderr: "" });
  for (const { path } of connected.json.files) {
    // A busy machine can take longer than the hook waits by default.
    const text = readFileSync(path, "utf8");
    writeFileSync(path, text.replaceAll("skillplane hook", "skillplane hook --timeout 25000"));
  }
  if (installed.length > 0) expect(await cli("install", ...installed)).toMatchObject({ code: 0 });
  return chat;
}

test.for(Object.keys(CLIENTS))(
  "%s gets each skill once, from the hook, over MCP or installed",
  async (client) => {
    const { say, mcp, load } = await start(client, { installed: [marked.name, nameless.name] });
    const pages = PAGES.map((page) => mcp("load_skill", { ref: "recite-epic", page }));
    const native = load([marked.name, nameless.name]);

    const first = await say(
      asks.tea,
      mcp("search_skills", { query: "puncture" }),
      mcp("load_skill", { ref: bike.name }),
      ...pages,
    );
    const second = await say(`${asks.bike}, and ${asks.tea} ${native.mention}`, ...native.calls);

    expect(first).toContain(`- ${bike.name}@1: ${bike.summary}`);
    expect(first).not.toContain("select_skills");
    expect(versesIn(first)).toEqual(VERSES);
    const skills = [tea, bike, marked, nameless, bread];
    expect(skills.map(({ content }) => times(content, first))).toEqual([1, 1, 0, 0, 0]);
    expect(skills.map(({ content }) => times(content, second))).toEqual([1, 1, 1, 1, 0]);
    // The hook did select it, and knew that the model had loaded it.
    expect(second).toContain(`${bike.name}@1 applies again`);
  },
);

test.for(Object.keys(CLIENTS))(
  "%s, connected globally with no hook and no token, selects over MCP",
  async (client) => {
    const { say, mcp } = await start(client, {
      options: ["--global", "--no-hook"],
      access: { SKILLPLANE_HOME: system.env.SKILLPLANE_HOME },
    });

    const request = await say(asks.tea, mcp("select_skills", { message: asks.tea }));

    expect(times(tea.content, request)).toBe(1);
  },
);

test("Claude Code's model may read a long skill from the path that the hook gives", async () => {
  const { say } = await start("claude-code");

  const [, directory] = /Base directory for this skill: (.+?)\\n/.exec(await say("$recite-epic"));
  const input = { file_path: join(directory, "SKILL.md"), limit: 10 };

  expect(await say("go on", { name: "Read", input })).toContain("Verse 1:");
});

test("a failed check says why, and exits with 1", async () => {
  const args = ["connect", "cursor", "--agent", "absent", "--dir", folder()];
  const env = { SKILLPLANE_URL: system.address.url, SKILLPLANE_TOKEN: runtimeToken };

  const { code, stdout, stderr } = await run(args, { env });

  expect(code).toBe(1);
  expect(stdout).toMatch(/^created .*mcp\.json/);
  expect(stderr).toMatch(/the connection failed\. .*absent/);
});
