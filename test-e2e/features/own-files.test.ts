import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { writeZip } from "@skillplane/skill-format";
import { expect } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { tea } from "../support/skills.ts";
import type { Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const { name } = tea;
const LOCK = "skillplane-lock.json";
const OWN = ["node_modules/x/index.js", ".git/HEAD", "lib/.git/HEAD", "lib/notes.md", ".env"];
const read = (...path: string[]) => readFileSync(join(...path), "utf8");

function put(root: string, path: string, text = "Mine.") {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

/** A project with the skill installed, at a version that has `lib/old.md`. */
async function installed({ client, cli }: Tenant) {
  await client.createSkill({ ...tea, resources: [{ path: "lib/old.md", content: "Old." }] });
  const cwd = folder();
  const install = (...args: string[]) => cli(["install", ...args], { cwd });
  await install(name);
  const revise = (added: string) =>
    client.reviseSkill({
      name,
      content: "Newer.",
      resources: [
        { path: "lib/old.md", content: null },
        { path: added, content: "New." },
      ],
    });
  return { cwd, install, revise, skill: join(cwd, ".agents/skills", name) };
}

function setAside(cwd: string, path: string) {
  const aside = readdirSync(join(cwd, ".agents")).find((each) => each.startsWith("replaced-"));
  return read(cwd, ".agents", aside, path);
}

test.for([["an update"], ["a forced update", "--force"]])(
  "%s removes only what an install wrote",
  async ([, ...flags], { tenant }) => {
    const { install, revise, skill } = await installed(tenant);
    for (const path of OWN) put(skill, path);
    await revise("new.md");

    expect((await install(...flags, "--json")).json.skills).toMatchObject([{ status: "updated" }]);

    expect(OWN.map((path) => read(skill, path))).toEqual(OWN.map(() => "Mine."));
    expect(read(skill, "new.md")).toContain("New.");
    expect(existsSync(join(skill, "lib/old.md"))).toBe(false);
    expect((await install("--json")).json.skills).toMatchObject([{ status: "unchanged" }]);
  },
);

test("a lock file that a pull moved on is no local edit", async ({ tenant }) => {
  const { cwd, install, revise, skill } = await installed(tenant);
  put(skill, "notes.md");
  await revise("lib/old.md/inside.md");
  const colleague = folder();
  await tenant.cli(["install", name], { cwd: colleague });
  put(cwd, LOCK, read(colleague, LOCK));

  expect((await install("--frozen")).code).toBe(0);

  expect(read(skill, "lib/old.md/inside.md")).toContain("New.");
  expect(read(skill, "notes.md")).toBe("Mine.");
});

test("what is in a new version's way stops it, and --force moves it aside", async ({ tenant }) => {
  const { cwd, install, revise, skill } = await installed(tenant);
  const link = join(cwd, ".claude/skills", name);
  const elsewhere = folder();
  rmSync(link);
  put(link, ".git/HEAD");
  put(skill, "SKILL.md");
  put(skill, "docs/mine.md");
  symlinkSync(elsewhere, join(skill, "bin"));
  await revise("docs");
  await revise("bin/new.md");

  expect(await install()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("local edits: SKILL.md, bin, docs."),
  });
  expect((await install("--force")).stderr).toContain("Moved your files");

  expect(read(link, "bin/new.md")).toContain("New.");
  expect(readdirSync(elsewhere)).toEqual([]);
  for (const path of ["SKILL.md", "docs/mine.md"]) {
    expect(setAside(cwd, `.agents/skills/${name}/${path}`)).toBe("Mine.");
  }
  expect(setAside(cwd, `.claude/skills/${name}/.git/HEAD`)).toBe("Mine.");
});

test("an export replaces an earlier export of the skill, and no other file", async ({ tenant }) => {
  await tenant.client.createSkill(tea);
  const other = { path: "SKILL.md", bytes: Buffer.from(skillMd("knots")), executable: false };
  const others = {
    "mine.zip": Buffer.from("Mine."),
    "knots.zip": writeZip([other], { folder: "knots" }),
  };
  const cwd = folder(others);
  const exportTo = async (...args: string[]) =>
    (await tenant.cli(["export", name, "--out", ...args], { cwd })).code;

  for (const [path, bytes] of Object.entries(others)) {
    expect(await exportTo(path)).toBe(1);
    expect(readFileSync(join(cwd, path)).equals(bytes)).toBe(true);
  }
  expect(await exportTo("mine.zip", "--overwrite")).toBe(0);
  const first = read(cwd, "mine.zip");
  await tenant.client.reviseSkill({ name, content: "Newer." });
  expect(await exportTo("mine.zip")).toBe(0);
  expect(read(cwd, "mine.zip")).not.toBe(first);
});

test.for(["--junit", "--markdown"])(
  "test %s replaces its own report, and no other file",
  async (flag, { tenant }) => {
    const cwd = folder({ "skills/a/SKILL.md": skillMd("a"), "README.md": "Mine.", empty: "" });
    const report = (path: string) => tenant.cli(["test", "--dir", "skills", flag, path], { cwd });

    expect((await report("README.md")).stderr).toContain("README.md already exists");
    expect(read(cwd, "README.md")).toBe("Mine.");
    await report("empty");
    expect(read(cwd, "empty")).not.toBe("");
    expect((await report("empty")).stderr).not.toContain("already exists");
  },
);

test("a backup goes ahead over an earlier backup, and over no other file", async ({ tenant }) => {
  const earlier = readFileSync(new URL("../stored-data/backups/0.1.0.jsonl.gz", import.meta.url));
  const cwd = folder({ earlier, "mine.gz": gzipSync("Mine.") });
  const backUp = async (file: string) => (await tenant.cli(["backup", file], { cwd })).stderr;

  expect(await backUp("mine.gz")).toContain("is not a backup");
  // It gets as far as the server, which lets only an owner make one.
  expect(await backUp("earlier")).toContain("needs the owner scope");
});
