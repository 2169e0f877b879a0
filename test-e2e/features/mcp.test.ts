import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { SkillsClient } from "@modelcontextprotocol/client/ext/skills";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Scope } from "@skillplane/contracts";
import { expect, onTestFinished } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { BIN } from "../support/processes.ts";
import { asks, bike, createSkills, manyTeas, tea } from "../support/skills.ts";
import type { Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";
import { tidy, untidy } from "../support/untidy-skills.ts";

const VERSIONS = { "2025-11-25": {}, "2026-07-28": { versionNegotiation: { mode: "auto" } } };

async function connect(
  tenant: Tenant,
  over = "http",
  version = "2026-07-28",
  query = "",
  scope: Scope = "viewer",
) {
  const token = await tenant.tokenFor(scope);
  const transport =
    over === "http"
      ? new StreamableHTTPClientTransport(new URL(`${tenant.url}/mcp${query}`), {
          requestInit: { headers: { authorization: `Bearer ${token}` } },
        })
      : new StdioClientTransport({
          command: process.execPath,
          args: [BIN, "mcp"],
          env: { ...tenant.env, SKILLPLANE_TOKEN: token },
        });
  const client = new Client({ name: "test", version: "1" }, VERSIONS[version]);
  onTestFinished(() => client.close());
  await client.connect(transport);
  return client;
}

test.for([
  ["http", "2025-11-25"],
  ["http", "2026-07-28"],
  ["stdio", "2025-11-25"],
  ["stdio", "2026-07-28"],
])(
  "the official client uses tools and skills over %s in %s",
  async ([over, version], { tenant }) => {
    await createSkills(tenant.client, [tea, bike]);
    const client = await connect(tenant, over, version);
    const call = (name, input) => client.callTool({ name, arguments: input });
    const textOf = async (name, input) => (await call(name, input)).content[0].text;

    expect(client.getNegotiatedProtocolVersion()).toBe(version);
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual([
      "select_skills",
      "search_skills",
      "load_skill",
      "read_skill_resource",
    ]);
    const selected = await textOf("select_skills", { message: asks.tea });
    expect(selected).toContain(tea.content);
    expect(selected).not.toContain(bike.content);
    expect(await textOf("load_skill", { ref: bike.name })).toContain(bike.content);
    expect(await textOf("read_skill_resource", { ref: tea.name, path: "SKILL.md" })).toContain(
      tea.summary,
    );
    expect(await call("load_skill", { ref: "absent" })).toMatchObject({ isError: true });

    const skills = new SkillsClient(client);
    const [first] = (await skills.list()).skills;
    expect(await skills.read(first)).toMatchObject({
      verified: true,
      frontmatter: { name: tea.name },
    });
  },
);

test.for(["http", "stdio"])(
  "with a runtime's token, the model passes a session between tools over %s",
  async (over, { tenant }) => {
    await createSkills(tenant.client, [tea, bike]);
    const client = await connect(tenant, over, undefined, "", "runtime");
    const call = async (name, input) => (await client.callTool({ name, arguments: input })).content;

    const [, note] = await call("select_skills", { message: "a cuppa", session: "" });
    const [session] = /mcp:[\w-]+/.exec(note.text);
    await call("load_skill", { ref: tea.name, session });

    expect((await tenant.client.listSelections({ session })).selections).toMatchObject([
      { outcome: "recovered", misses: [{ name: tea.name }] },
    ]);
    expect(await call("select_skills", { message: "yes, do it", session })).toMatchObject([
      { text: expect.stringContaining(tea.content) },
    ]);
  },
);

test("every file verifies, and untidy skills are mended rather than dropped", async ({
  tenant,
}) => {
  await tenant.cli(["import", folder({ ...tidy, ...untidy })]);
  const client = new SkillsClient(await connect(tenant));

  const { skills } = await client.list();

  const names = skills.map(({ frontmatter }) => frontmatter.name);
  expect(names).toEqual(["colon", "long", "nameless", "numbered", "tides"]);
  for (const skill of skills) expect((await client.read(skill)).body).toContain("Steps.");
  const tides = skills.at(-1);
  const served = {};
  for (const { uri } of tides.resources) {
    const path = decodeURIComponent(uri.replace("skill://v1/", ""));
    served[path] = Buffer.from((await client.read(tides, uri)).bytes);
  }
  expect(served).toEqual(
    Object.fromEntries(Object.entries(tidy).map(([path, data]) => [path, Buffer.from(data)])),
  );
  const { resources } = await client.readDirectory("skill://v1/tides/references");
  expect(resources.map(({ name }) => name)).toEqual(["50% & more #1.md", "ports"]);
});

test("serves a large file whole, but not a text that JSON would swell sixfold", async ({
  tenant,
}) => {
  const photo = Buffer.alloc(6 * 1024 * 1024, 0xff);
  const controls = "\u0001".repeat(photo.length);
  const files = { "big/SKILL.md": skillMd("big"), "big/photo": photo, "big/controls": controls };
  await tenant.cli(["import", folder(files)]);
  const client = await connect(tenant);
  const read = (path: string) => client.readResource({ uri: `skill://v1/big/${path}` });

  const [{ blob }] = (await read("photo")).contents;
  expect(Buffer.from(blob, "base64").equals(photo)).toBe(true);
  await expect(read("controls").then(() => "served")).rejects.toThrow("limit of 32 MiB for MCP");
});

test("a URI keeps its version until the skill is archived", async ({ tenant }) => {
  await createSkills(tenant.client, [tea]);
  const client = new SkillsClient(await connect(tenant));
  const [first] = (await client.list()).skills;

  await tenant.client.reviseSkill({ name: tea.name, content: "Use a bag." });
  expect((await client.list()).skills).toMatchObject([{ uri: "skill://v2/brew-tea/SKILL.md" }]);
  expect((await client.read(first)).body).toContain(tea.content);

  await tenant.client.archiveSkill({ name: tea.name });
  expect((await client.list()).skills).toEqual([]);
  await expect(client.get(first.uri)).rejects.toMatchObject({ code: -32602 });
});

test("with an agent, tools and skills keep to its versions", async ({ tenant }) => {
  await createSkills(tenant.client, [tea, bike]);
  await tenant.client.pinToAgent({ agent: "cook", refs: [tea.name] });
  await tenant.client.reviseSkill({ name: tea.name, content: "Use a bag." });
  const client = await connect(tenant, "http", "2026-07-28", "?agent=cook");
  const skills = new SkillsClient(client);

  const reply = await client.callTool({ name: "select_skills", arguments: { message: asks.tea } });

  expect(reply.content[0].text).toContain(tea.content);
  expect((await skills.list()).skills).toMatchObject([{ uri: "skill://v1/brew-tea/SKILL.md" }]);
  await expect(skills.get("skill://v1/fix-puncture/SKILL.md")).rejects.toThrow("No skill");
});

test("offers a shortlist, from which load_skill reads an agent's version", async ({ tenant }) => {
  await createSkills(tenant.client, manyTeas);
  await tenant.client.pinToAgent({ agent: "cook", refs: manyTeas.map(({ name }) => name) });
  for (const { name } of manyTeas) await tenant.client.reviseSkill({ name, content: "Use a bag." });
  const client = await connect(tenant, "http", "2026-07-28", "?agent=cook");
  const textOf = async (name, input) =>
    (await client.callTool({ name, arguments: input })).content[0].text;

  const attachments = [{ name: "tea.txt", type: "text/plain" }];
  const offer = await textOf("select_skills", { message: asks.tea, attachments });

  const [, ref, way] = /<skill_shortlist>.*?load_skill.*?\n- (brew-(\w+)-tea@1)/s.exec(offer);
  expect(await textOf("load_skill", { ref })).toContain(`the ${way} way`);
});

test("search_skills lists an agent's skills in pages, but not one that must be named", async ({
  tenant,
}) => {
  const teas = Array.from({ length: 11 }, (_, index) => ({ ...tea, name: `tea-${index}` }));
  const named = { ...tea, name: "tea-ceremony", implicit: false };
  await createSkills(tenant.client, [...teas, named, bike, tea]);
  const refs = [...teas, named, bike].map(({ name }) => name);
  await tenant.client.pinToAgent({ agent: "cook", refs });
  const client = await connect(tenant, "http", "2026-07-28", "?agent=cook");
  const search = async (input) =>
    (await client.callTool({ name: "search_skills", arguments: input })).content[0].text;

  const first = await search({ query: "oolong" });
  const second = await search({ query: "oolong", cursor: /"cursor": "(.+)"/.exec(first)[1] });

  const found = `${first}\n${second}`.match(/(?<=^- )[\w-]+(?=@1: Brew green)/gm);
  expect(found.sort()).toEqual(teas.map(({ name }) => name).sort());
  expect(await search({ query: "tea-ceremony" })).toMatch(/^- tea-ceremony@1/);
  expect(await search({ query: "zeppelin" })).toBe("No skill matches.");
});

test("a long skill and a long file come in pages of one version", async ({ tenant }) => {
  // Few enough characters for the selection's budget, but too many bytes for one result.
  const long = "茶を淹れる。\n".repeat(1200).trim();
  const files = { "tea/SKILL.md": skillMd("tea", tea.summary, "", long), "tea/notes.md": long };
  await tenant.cli(["import", folder(files)]);
  const client = await connect(tenant);
  const call = async (name, input) =>
    (await client.callTool({ name, arguments: input })).content.map(({ text }) => text);
  async function readOn(name, input, [page, note]) {
    const next = /"ref": "(.+)" and "page": (\d+)/.exec(note);
    if (!next) return page;
    const following = await call(name, { ...input, ref: next[1], page: Number(next[2]) });
    return page + (await readOn(name, input, following));
  }

  const [selection] = await call("select_skills", { message: "$tea" });
  const skill = await call("load_skill", { ref: "tea" });
  const notes = await call("read_skill_resource", { ref: "tea", path: "notes.md" });
  await tenant.client.reviseSkill({ name: "tea", content: "Use a bag." });

  expect(selection).toMatch(/^These skills apply.*load_skill.*\n- tea@1\n$/);
  expect(skill[1]).toContain("Page 1 of 3");
  expect(await readOn("load_skill", {}, skill)).toMatch(
    new RegExp(`^\\s*${long}\\s*Files:\nnotes.md$`),
  );
  expect(await readOn("read_skill_resource", { path: "notes.md" }, notes)).toBe(long);
  expect(await call("load_skill", { ref: "tea@1", page: 4 })).toEqual([
    "There is no page 4. The last is 3.",
  ]);
});

test("needs a token, and refuses a page from another origin", async ({ tenant }) => {
  const post = (headers) => fetch(`${tenant.url}/mcp`, { method: "POST", headers });

  expect((await post({})).status).toBe(401);
  const fromPage = { authorization: `Bearer ${tenant.token}`, origin: "https://other.example" };
  expect((await post(fromPage)).status).toBe(403);
});

test("without company login, a client is pointed to no provider", async ({ tenant: { url } }) => {
  const refusal = await fetch(`${url}/mcp`, { method: "POST" });
  const metadata = await fetch(`${url}/.well-known/oauth-protected-resource/mcp`);

  expect([refusal.status, refusal.headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
  expect(metadata.status).toBe(404);
});

test("the shared glossary is not listed as a skill", async ({ tenant }) => {
  await createSkills(tenant.client, [tea]);
  await tenant.cli(["glossary", "set", "cuppa", "tea"]);

  const { resources } = await (await connect(tenant)).listResources();

  expect(resources).toMatchObject([{ name: tea.name }]);
});
