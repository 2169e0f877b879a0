import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLIENT_NAMES, CLIENTS } from "./clients.ts";
import { configure } from "./configure.ts";
import { jsonc } from "./settings/jsonc.ts";
import { toml } from "./settings/toml.ts";

const CLAUDE = ".claude/settings.json";
const CODEX = ".codex/config.toml";
const GEMINI = ".gemini/settings.json";

function project(files: Record<string, string | Buffer | object> = {}) {
  const root = fs.mkdtempSync(join(tmpdir(), "skillplane-connect-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const at = (path: string) => join(root, path);
  for (const [path, data] of Object.entries(files)) {
    const isRaw = typeof data === "string" || Buffer.isBuffer(data);
    fs.mkdirSync(dirname(at(path)), { recursive: true });
    fs.writeFileSync(at(path), isRaw ? data : JSON.stringify(data));
  }
  const text = (path: string) => fs.readFileSync(at(path), "utf8");
  const defaults = { scope: { project: root }, program: ["skillplane"], hook: true };
  return {
    at,
    text,
    settings: (path: string) => (path.endsWith(".toml") ? toml : jsonc).parse(text(path)),
    connect: (name, options = {}) => configure(CLIENTS[name], { ...defaults, ...options }),
  };
}

const running = (command: string) => ({ hooks: [{ type: "command", command }] });
const onPrompt = (...commands: string[]) => ({
  hooks: { UserPromptSubmit: commands.map(running) },
});

test.for(CLIENT_NAMES)("%s is connected once, with no secret in a file", async (name) => {
  vi.stubEnv("SKILLPLANE_TOKEN", "skp_secret");
  const { connect } = project();

  const first = await connect(name);
  const second = await connect(name);

  expect(new Set(first.files.map(({ status }) => status))).toEqual(new Set(["created"]));
  expect(second.files).toEqual(first.files.map(({ path }) => ({ path, status: "unchanged" })));
  const written = first.files.map(({ path }) => fs.readFileSync(path, "utf8")).join();
  expect(written).not.toContain("skp_secret");
  expect(written.includes("--with-hook")).toBe(name !== "cursor");
  expect(written.includes("skillplane hook")).toBe(name !== "cursor");
});

test("Cursor is told to pass its own variables on", async () => {
  const { connect, settings } = project();

  await connect("cursor");

  expect(settings(".cursor/mcp.json").mcpServers.skillplane).toMatchObject({
    command: "skillplane",
    args: ["mcp"],
    env: { SKILLPLANE_TOKEN: `\${env:SKILLPLANE_TOKEN}` },
  });
});

test("a TOML file keeps every byte, and gets a section at its end", async () => {
  const before = [
    "\uFEFF# Mine",
    "ratio = 1.0 # stays a float",
    "since = 2026-05-27",
    "id = 9007199254740993",
    "",
    "[mcp_servers.other]",
    "command = 'other'",
    "",
    '[projects."/a/b"]',
    'trust_level = "trusted"',
    "",
  ].join("\r\n");
  const { connect, text } = project({ [CODEX]: before });

  await connect("codex");

  expect(text(CODEX).slice(0, before.length)).toBe(before);
  expect(text(CODEX).slice(before.length)).toMatch(
    /^\r\n\[mcp_servers\.skillplane\]\r\n(\w+ = [^\r\n]+\r\n){3}$/,
  );
});

test.for([
  'mcp_servers = { other = { command = "other" } }\n',
  'mcp_servers.other.command = "other"\n[tui]\ntheme = "dark"',
  '[mcp_servers]\nother = { command = "other" }\n',
])("a server is added beside %j", async (before) => {
  const { connect, settings } = project({ [CODEX]: before });

  await connect("codex");

  expect(settings(CODEX).mcp_servers).toMatchObject({
    other: { command: "other" },
    skillplane: { command: "skillplane" },
  });
});

test("Codex's hooks go where it already has some", async () => {
  const before =
    '# Lint\n[[hooks.UserPromptSubmit]]\n[[hooks.UserPromptSubmit.hooks]]\ntype = "command"\ncommand = "lint"\n';
  const { connect, settings, text, at } = project({ [CODEX]: before });

  await connect("codex");

  expect(text(CODEX)).toContain(before);
  expect(settings(CODEX)).toMatchObject(onPrompt("lint", "skillplane hook"));
  expect(fs.existsSync(at(".codex/hooks.json"))).toBe(false);
  expect((await connect("codex")).files).toMatchObject([{ status: "unchanged" }]);
});

test("a linked file stays a link, and keeps its mode, byte order mark and line ends", async () => {
  const { connect, at, text } = project({ "dotfiles/gemini.json": '\uFEFF{\r\n\t"a": 1\r\n}\r\n' });
  fs.chmodSync(at("dotfiles/gemini.json"), 0o640);
  fs.mkdirSync(at(".gemini"));
  fs.symlinkSync("../dotfiles/gemini.json", at(GEMINI));

  await connect("gemini");

  expect(fs.lstatSync(at(GEMINI)).isSymbolicLink()).toBe(true);
  expect(fs.statSync(at(GEMINI)).mode & 0o777).toBe(0o640);
  expect(text(GEMINI)).toMatch(/^\uFEFF\{\r\n\t"a": 1,\r\n(\t[^\r\n]+\r\n)+\}\r\n$/);
});

test("entries written by hand keep their options, and share their agent", async () => {
  const command = "npx skillplane hook --agent cook --timeout 9000";
  const server = { command: "npx", args: ["skillplane", "mcp"], env: { SKILLPLANE_URL: "u" } };
  const { connect, settings } = project({
    [CLAUDE]: onPrompt("lint", command),
    ".mcp.json": { mcpServers: { skillplane: server } },
  });

  await connect("claude-code");

  expect(settings(CLAUDE)).toMatchObject(onPrompt("lint", command));
  expect(settings(CLAUDE).hooks.SessionStart).toMatchObject([running(command)]);
  expect(settings(".mcp.json").mcpServers.skillplane).toEqual({
    ...server,
    args: ["skillplane", "mcp", "--agent", "cook", "--with-hook"],
  });
});

test("connecting again renews full paths and the agent", async () => {
  const { connect, settings } = project();
  const program = ["/old node/bin/node", "/old/dist/skillplane.js"];
  await connect("claude-code", { program, agent: "head cook" });

  await connect("claude-code", { agent: "baker" });

  expect(settings(CLAUDE)).toMatchObject(onPrompt("skillplane hook --agent baker"));
  expect(settings(".mcp.json").mcpServers.skillplane).toEqual({
    command: "skillplane",
    args: ["mcp", "--agent", "baker", "--with-hook"],
  });
});

test.for([
  ["no hook is wanted", {}, false, "mcp"],
  ["hooks are turned off", { disableAllHooks: true }, true, "mcp"],
  ["the hook has local skills", onPrompt("skillplane hook --dir skills"), false, "mcp"],
  ["a hook is there already", onPrompt("skillplane hook"), false, "hook"],
])("only one part selects when %s", async ([, before, hook, selectsWith]) => {
  const { connect, settings } = project({ [CLAUDE]: before });

  expect(await connect("claude-code", { hook })).toMatchObject({ selectsWith });

  const { args } = settings(".mcp.json").mcpServers.skillplane;
  expect(args).toEqual(selectsWith === "hook" ? ["mcp", "--with-hook"] : ["mcp"]);
});

test.for([
  ['{\n  "token": "secret" oops\n}', "is not valid JSON: InvalidSymbol on line 2."],
  ["[]", "does not hold an object of settings."],
  ['{"hooks": []}', 'has a "hooks" that is not an object.'],
  ['{"hooks": {"UserPromptSubmit": {}}}', 'has a "UserPromptSubmit" that is not a list.'],
  [Buffer.from("\uFEFF{}", "utf16le"), "is saved as UTF-16"],
  [JSON.stringify(onPrompt("skillplane hook --dir .")), "already runs `skillplane hook` on local"],
])("a file that $1 is refused, and none is written", async ([before, cause]) => {
  const { connect, at } = project({ [CLAUDE]: before });

  await expect(connect("claude-code")).rejects.toThrow(`${at(CLAUDE)} ${cause}`);

  expect(fs.readFileSync(at(CLAUDE))).toEqual(Buffer.from(before));
  expect(fs.existsSync(at(".mcp.json"))).toBe(false);
});

test("broken TOML is refused by its line, which is not quoted", async () => {
  const { connect } = project({ [CODEX]: 'model = "a"\ntoken = "secret" oops\n' });

  await expect(connect("codex")).rejects.toThrow(/TOML: a syntax error on line 2\. No file/);
});

test("another server of the same name is replaced only by force", async () => {
  const before = '[mcp_servers.skillplane]\nurl = "http://127.0.0.1/mcp"\n';
  const { connect, settings } = project({ [CODEX]: before });

  await expect(connect("codex")).rejects.toThrow("Pass --force");
  await connect("codex", { force: true });

  const keys = Object.keys(settings(CODEX).mcp_servers.skillplane);
  expect(keys).toEqual(["command", "args", "env_vars"]);
});

test("the user's own settings are private, and where the client's variable puts them", async () => {
  const { connect, at } = project();
  vi.stubEnv("CLAUDE_CONFIG_DIR", at("work"));

  const { files } = await connect("claude-code", { scope: "global" });

  expect(files.map(({ path }) => path)).toEqual([
    at("work/.claude.json"),
    at("work/settings.json"),
  ]);
  expect(fs.statSync(files[0].path).mode & 0o777).toBe(0o600);
});
