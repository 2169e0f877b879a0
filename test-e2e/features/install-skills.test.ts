import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { contentsOf, folder, skillMd } from "../support/files.ts";
import { bike, createSkills, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

const LOCK = "skillplane-lock.json";
const read = (...path: string[]) => readFileSync(join(...path), "utf8");

test("--frozen reproduces the lock file, and a plain install moves it on", async ({ tenant }) => {
  const source = folder({ "SKILL.md": skillMd("knots"), "scripts/tie.sh": "echo tied" });
  chmodSync(join(source, "scripts/tie.sh"), 0o755);
  await tenant.cli(["import", source]);
  const first = folder();
  await tenant.cli(["install", "knots@^1"], { cwd: first });
  const lock = read(first, LOCK);
  await tenant.client.reviseSkill({ name: "knots", content: "Newer." });
  const cwd = folder({ [LOCK]: lock });

  expect((await tenant.cli(["install", "--frozen"], { cwd })).code).toBe(0);
  for (const place of [".agents/skills/knots", ".claude/skills/knots"]) {
    expect(contentsOf(join(cwd, place))).toEqual(contentsOf(source));
  }
  expect(read(cwd, LOCK)).toBe(lock);

  const { json } = await tenant.cli(["install", "--json"], { cwd });
  expect(json.skills).toMatchObject([{ ref: "knots@2", status: "updated" }]);
  expect(JSON.parse(read(cwd, LOCK)).skills.knots).toMatchObject({
    requested: "knots@^1",
    digest: `sha256:${json.skills[0].digest}`,
  });
});

test("local edits and a person's own folder are overwritten only by force", async ({ tenant }) => {
  await createSkills(tenant.client, [tea, bike]);
  const cwd = folder({ ".claude/skills/fix-puncture/SKILL.md": "Mine." });
  const install = (...args: string[]) => tenant.cli(["install", ...args], { cwd });
  await install(tea.name);
  const edited = join(cwd, ".agents/skills/brew-tea/SKILL.md");
  appendFileSync(edited, "My note.");

  const { code, stderr } = await install(tea.name, bike.name, "absent");

  expect(code).toBe(1);
  expect(stderr).toMatch(/brew-tea has local edits.*fix-puncture is in the way.*"absent"/s);
  expect(read(edited)).toContain("My note.");
  expect(existsSync(join(cwd, ".agents/skills/fix-puncture"))).toBe(false);

  await install(tea.name, bike.name, "--force");
  expect(read(edited)).not.toContain("My note.");
  expect(read(cwd, ".claude/skills/fix-puncture/SKILL.md")).toContain(bike.content);
});

test("dependencies come and go with the skills that need them", async ({ tenant }) => {
  const { client, cli } = tenant;
  const needing = (name: string, ...dependsOn: string[]) => ({ ...tea, name, dependsOn });
  await createSkills(client, [
    needing("water"),
    needing("kettle", "water@^1", "tea"),
    needing("tea", "kettle", "never-written"),
    needing("soup", "water"),
    needing("stove"),
  ]);
  const cwd = folder();
  const run = (...args: string[]) => cli([...args, "--json"], { cwd });
  const installed = (place = ".agents/skills") => readdirSync(join(cwd, place));

  expect((await run("install", "tea", "soup")).stderr).toContain("tea needs never-written, which");
  expect(installed()).toEqual(["kettle", "soup", "tea", "water"]);

  await client.reviseSkill({ name: "tea", dependsOn: ["stove", "water"] });
  await client.archiveSkill({ name: "soup" });
  expect(await run("outdated")).toMatchObject({
    code: 1,
    json: { skills: ["unneeded", "archived", "missing", "outdated"].map((status) => ({ status })) },
  });
  const update = await run("install");
  expect(update.code).toBe(0);
  expect(update.json.skills).toMatchObject([
    { name: "soup", status: "archived" },
    { name: "tea", status: "updated" },
    { name: "water", status: "unchanged", neededBy: ["soup", "tea"] },
    { name: "stove", status: "installed" },
    { name: "kettle", status: "removed" },
  ]);

  expect((await run("uninstall", "water")).json.detail).toContain("and tea needs water.");
  const noServer = { SKILLPLANE_URL: "none" };
  expect((await cli(["uninstall", "soup"], { cwd, env: noServer })).code).toBe(0);
  expect(installed()).toEqual(["stove", "tea", "water"]);
  expect(await run("outdated")).toMatchObject({ code: 0, json: { upToDate: true, skills: [] } });

  appendFileSync(join(cwd, ".agents/skills/stove/SKILL.md"), "My edit.");
  writeFileSync(join(cwd, ".agents/skills/water/notes.md"), "My notes.");
  expect((await run("uninstall", "tea")).json.detail).toContain("stove has local edits: SKILL.md");
  expect(installed()).toEqual(["stove", "tea", "water"]);
  await run("uninstall", "tea", "--force");
  const [aside] = installed(".agents");
  expect(read(cwd, ".agents", aside, ".agents/skills/stove/SKILL.md")).toContain("My edit.");
  expect(contentsOf(join(cwd, ".agents/skills"))).toMatchObject([{ path: "water/notes.md" }]);
  expect(installed(".claude/skills")).toEqual([]);
  expect(JSON.parse(read(cwd, LOCK)).skills).toEqual({});
});

test("a Windows checkout is no local edit, and nor is what a script leaves", async ({ tenant }) => {
  const source = folder({
    "knots/SKILL.md": skillMd("knots"),
    "knots/tie.py": "import rope\n",
    "sails/SKILL.md": skillMd("sails"),
  });
  chmodSync(join(source, "knots/tie.py"), 0o755);
  await tenant.cli(["import", source]);
  const first = folder();
  await tenant.cli(["install", "knots", "sails"], { cwd: first });
  const withCrlf = (path: string) => [path, read(first, path).replaceAll("\n", "\r\n")];
  const skills = contentsOf(source).map(({ path }) => `.agents/skills/${path}`);
  const cwd = folder({
    ...Object.fromEntries([LOCK, ...skills].map(withCrlf)),
    ".claude/skills/knots": readlinkSync(join(first, ".claude/skills/knots")),
    ".agents/skills/knots/__pycache__/rope.cpython-312.pyc": "\0",
    ".agents/skills/knots/output.csv": "Mine.",
  });
  cpSync(join(cwd, ".agents/skills/sails"), join(cwd, ".claude/skills/sails"), { recursive: true });
  const statuses = async (...args: string[]) =>
    (await tenant.cli([...args, "--json"], { cwd })).json.skills.map(({ status }) => status);

  expect(await statuses("install", "--frozen")).toEqual(["unchanged", "unchanged"]);
  expect(statSync(join(cwd, ".claude/skills/knots/tie.py")).mode & 0o100).toBeTruthy();

  await tenant.client.reviseSkill({ name: "knots", content: "Newer." });
  await tenant.client.reviseSkill({ name: "sails", content: "Newer." });
  expect(await statuses("install")).toEqual(["updated", "updated"]);
  expect(read(cwd, ".claude/skills/sails/SKILL.md")).toContain("Newer.");

  rmSync(join(cwd, ".agents/skills/knots/output.csv"));
  expect(await statuses("uninstall", "knots")).toEqual(["removed"]);
  expect(readdirSync(join(cwd, ".agents/skills"))).toEqual(["sails"]);
});

test("what 0.1.0 installed is mended for the clients, and gets its dependencies", async ({
  tenant,
}) => {
  const stored = "\uFEFF---\ndescription: Ties knots.\ndepends-on: rope\n---\nTie.\n";
  await tenant.cli([
    "import",
    folder({ "knots/SKILL.md": stored, "rope/SKILL.md": skillMd("rope") }),
  ]);
  const { semver, digest } = (await tenant.client.getSkill({ ref: "knots" })).version;
  const knots = { requested: "knots", semver, digest: `sha256:${digest}` };
  const cwd = folder({
    [LOCK]: JSON.stringify({ version: 1, skills: { knots } }),
    ".agents/skills/knots/SKILL.md": stored,
    ".agents/skills/knots/notes.md": "Mine.",
  });
  const install = async (...args: string[]) =>
    (await tenant.cli(["install", "--json", ...args], { cwd })).json.skills;

  expect(await install("--frozen")).toMatchObject([{ status: "updated" }]);
  expect(read(cwd, ".claude/skills/knots/SKILL.md")).toMatch(/^---\n.*^name: "knots"$/ms);
  expect(await install()).toMatchObject([{ status: "unchanged" }, { name: "rope" }]);
});

test("--force keeps a person's Claude Code skill that they linked into .agents", async ({
  tenant,
}) => {
  await createSkills(tenant.client, [tea]);
  const cwd = folder({ ".claude/skills/brew-tea/SKILL.md": "Mine." });
  mkdirSync(join(cwd, ".agents/skills"), { recursive: true });
  symlinkSync("../../.claude/skills/brew-tea", join(cwd, ".agents/skills/brew-tea"));

  const { code, stderr } = await tenant.cli(["install", tea.name, "--force"], { cwd });

  expect(code).toBe(0);
  const [aside] = /\.agents\/replaced-\w+/.exec(stderr);
  expect(read(cwd, aside, ".claude/skills/brew-tea/SKILL.md")).toBe("Mine.");
  expect(read(cwd, ".claude/skills/brew-tea/SKILL.md")).toContain(tea.content);
});
