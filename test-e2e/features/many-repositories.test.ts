import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findSkillsInZip } from "@skillplane/skill-format";
import { expect } from "vitest";
import { contentsOf, folder, skillMd } from "../support/files.ts";
import { repository } from "../support/git.ts";
import { asks, namesOf, tea } from "../support/skills.ts";
import { syncing } from "../support/sync.ts";
import type { Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const active = async ({ client }: Tenant) =>
  (await client.listSkills()).skills.map(({ name }) => name);

const kitchen = () =>
  folder({
    "brew-tea/SKILL.md": skillMd(tea.name, tea.summary, "depends-on: boil@^1 elsewhere\n"),
    "brew-tea/evals/cases.csv": `skill,query,should_trigger\nbrew-tea,${asks.tea},true\n`,
    "boil/SKILL.md": skillMd("boil"),
    "drafts/toast/SKILL.md": "No frontmatter.",
  });
const KITCHEN = ["--prefix", "acme", "--exclude", "drafts/**"];

const plugin = (name: string, more = "") => ({
  [`plugins/${name}/.codex-plugin/plugin.json`]: JSON.stringify({ name }),
  [`plugins/${name}/skills/setup/SKILL.md`]: skillMd("setup", `Set up ${name}.`),
  [`plugins/${name}/skills/use-${name}/SKILL.md`]: skillMd(`use-${name}`, undefined, more),
});
const NEEDS_SETUP = "depends-on: setup\n";

test("a prefix renames skills and their references, and leaves their files", async ({ tenant }) => {
  const { client, cli } = tenant;
  const tree = kitchen();

  const { results } = await syncing(tenant, tree, KITCHEN);

  expect(results).toEqual(["created acme-boil", "created acme-brew-tea"]);
  expect(await client.getSkill({ ref: "acme-brew-tea" })).toMatchObject({
    dependsOn: ["acme-boil@^1", "elsewhere"],
    findings: [],
  });
  expect(namesOf(await client.select({ message: asks.tea }))).toEqual([
    "acme-brew-tea",
    "acme-boil",
  ]);
  expect(await client.listScenarios({ name: "acme-brew-tea" })).toMatchObject({
    scenarios: [{ skill: "acme-brew-tea", message: asks.tea }],
    problems: [],
  });
  const out = folder();
  await cli(["export", "acme-brew-tea", "--out", out]);
  expect(contentsOf(join(out, "acme-brew-tea"))).toEqual(contentsOf(join(tree, "brew-tea")));
});

test("a source remembers its options until they are replaced or cleared", async ({ tenant }) => {
  const tree = kitchen();
  const sync = async (...flags: string[]) => (await syncing(tenant, tree, flags)).results;
  await sync(...KITCHEN);

  await sync("--prefix", "tried", "--dry-run");
  expect(await sync()).toEqual(["unchanged acme-boil", "unchanged acme-brew-tea"]);
  expect(await sync("--no-exclude")).toEqual(["refused toast"]);
  await sync("--no-prefix");

  expect(await active(tenant)).toEqual(["boil", "brew-tea"]);
  expect(await tenant.client.getSource({ source: "team" })).toMatchObject({
    prefix: null,
    exclude: ["drafts/**"],
  });
  const operator = await tenant.clientFor("operator");
  await expect(
    operator.configureSource({ source: "team", prefix: "mine", exclude: [] }),
  ).rejects.toMatchObject({ code: "forbidden" });
});

test("edits, calibrations and rollbacks keep a prefixed skill's names", async ({ tenant }) => {
  const { client } = tenant;
  const tree = kitchen();
  const name = "acme-brew-tea";
  const dependsOn = ["acme-boil@^1", "elsewhere"];
  await syncing(tenant, tree, KITCHEN);

  await client.reviseSkill({ name, job: "job", dependsOn, triggers: { phrases: ["cuppa"] } });
  expect((await syncing(tenant, tree)).results).toContain(`unchanged ${name}`);
  expect(await client.reviseSkill({ name, dependsOn: ["boil"] })).toMatchObject({
    ref: `${name}@3`,
    dependsOn: ["boil"],
  });
  expect(await client.rollbackSkill({ name })).toMatchObject({ ref: `${name}@4`, dependsOn });
});

test("an installed or shared copy has the name of its folder", async ({ tenant }) => {
  const { client, cli } = tenant;
  const name = "acme-brew-tea";
  const cwd = folder();
  const installed = join(cwd, ".agents/skills", name, "SKILL.md");
  const install = async (...args: string[]) => {
    const { json, code } = await cli(["install", "--json", ...args], { cwd });
    return code === 0 ? json.skills[0].status : json.detail;
  };
  await syncing(tenant, kitchen(), KITCHEN);
  const expected = skillMd(name, tea.summary, "depends-on: acme-boil@^1 elsewhere\n");

  expect(await install(name)).toBe("installed");
  expect(readFileSync(installed, "utf8")).toBe(expected);
  const { data } = await client.exportArchive({ ref: name, layout: "discovery" });
  const shared = await findSkillsInZip(Buffer.from(data, "base64"))[Symbol.asyncIterator]().next();
  expect(String(shared.value.files.find(({ path }) => path === "SKILL.md").bytes)).toBe(expected);

  await client.reviseSkill({ name, content: "Newer." });
  expect(await install("--frozen")).toBe("unchanged");
  appendFileSync(installed, "Mine.");
  expect(await install()).toContain("has local edits: SKILL.md");
  writeFileSync(installed, expected);
  await client.purgeVersion({ name, version: 1, reason: "Leaked." });
  expect(await install()).toBe("updated");
});

test("a shared name gets its plugin's, and keeps it when the other leaves", async ({ tenant }) => {
  const tree = folder({ ...plugin("mail", NEEDS_SETUP), ...plugin("chat", NEEDS_SETUP) });

  await syncing(tenant, tree);
  expect(await active(tenant)).toEqual(["chat-setup", "mail-setup", "use-chat", "use-mail"]);
  expect((await tenant.client.getSkill({ ref: "use-mail" })).dependsOn).toEqual(["mail-setup"]);

  rmSync(join(tree, "plugins/chat"), { recursive: true });
  expect((await syncing(tenant, tree)).results).toEqual([
    "archived chat-setup",
    "archived use-chat",
    "unchanged mail-setup",
    "unchanged use-mail",
  ]);
});

test("a name that comes to be shared stays with the skill that has it", async ({ tenant }) => {
  const tree = folder(plugin("mail", NEEDS_SETUP));
  await syncing(tenant, tree);

  cpSync(folder(plugin("chat")), tree, { recursive: true });

  expect((await syncing(tenant, tree)).results).toEqual([
    "created chat-setup",
    "created use-chat",
    "unchanged setup",
    "unchanged use-mail",
  ]);
});

test("import and the local commands give the names that a sync gives", async ({ tenant }) => {
  const files = { ...plugin("mail"), ...plugin("chat"), ...plugin("old") };
  const mirrored = { ".claude/skills/use-mail/SKILL.md": skillMd("use-mail") };
  const { root } = repository({ ...files, ...mirrored });
  const options = ["--prefix", "p", "--exclude", "plugins/old", "--json"];
  const names = ["p-chat-setup", "p-use-chat", "p-mail-setup", "p-use-mail"];
  const namesFrom = async (...args: string[]) => {
    const { json, code } = await tenant.cli([...args, ...options]);
    expect(code).toBe(0);
    return (json.skills ?? json.selected).map(({ name }) => name);
  };

  expect(await namesFrom("sync", root, "--source", "team", "--dry-run")).toEqual(names);
  expect(await namesFrom("import", `file://${root}`)).toEqual([...names, "p-use-mail"]);
  expect(await namesFrom("lint", root)).toEqual(names);
  expect(await namesFrom("select", "hi", "--dir", root, "--explicit", names.join())).toEqual(names);
});

test("each set of options that a refused sync prints lets it pass", async ({ tenant }) => {
  await tenant.client.createSkill(tea);
  const tree = folder({
    "tea/SKILL.md": skillMd(tea.name),
    "a/knots/SKILL.md": skillMd("knots"),
    "old/knots/SKILL.md": skillMd("knots", "Older."),
  });

  const { stdout, code } = await tenant.cli(["sync", tree, "--source", "team"]);
  const printed = Array.from(stdout.matchAll(/^ {4}(--.*)$/gm), ([, options]) => options);

  expect(code).toBe(1);
  expect(printed).toEqual([
    "--prefix team --exclude old/knots",
    "--exclude old/knots --exclude /tea",
  ]);
  for (const options of printed) {
    expect((await syncing(tenant, tree, [...options.split(" "), "--dry-run"])).code).toBe(0);
  }
});
