import { execFileSync } from "node:child_process";
import { chmodSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findSkills } from "../index.ts";
import { readAll, skillMd, textOf, tree } from "../testing/skills.ts";
import { zipOf } from "../testing/zips.ts";

const read = (...path) => readAll(findSkills(join(...path)));
const skillsAt = (...folders) =>
  Object.fromEntries(folders.map((path) => [`${path}/SKILL.md`, skillMd(path.split("/").at(-1))]));

test("dot-folders are searched, but not those of Git or of dependencies", async () => {
  const root = tree(
    skillsAt(".agents/a", ".claude/b", ".github/.curated/c", ".git/x", "node_modules/y"),
  );

  expect((await read(root)).names).toEqual(["a", "b", "c"]);
});

test("a file named directly is a skill by itself, or a ZIP", async () => {
  const root = tree({
    ...skillsAt("tea"),
    "tea/Green Tea.MD": "---\ndescription: Nameless.\n---\n",
    "chai.skill": zipOf(skillsAt("chai")),
  });

  expect((await read(root, "tea/SKILL.md")).skills).toMatchObject([
    { files: [{ path: "SKILL.md" }] },
  ]);
  expect((await read(root, "tea/Green Tea.MD")).names).toEqual(["green-tea"]);
  expect((await read(root, "chai.skill")).names).toEqual(["chai"]);
});

test("a path that gives no skill gives one refusal", async () => {
  const root = tree({ "notes.txt": "text" });
  execFileSync("mkfifo", [join(root, "pipe.md")]);
  const causes = {
    ".": "no SKILL.md",
    gone: "no such file",
    "notes.txt": "not a ZIP",
    "pipe.md": "a pipe",
  };

  for (const [path, cause] of Object.entries(causes)) {
    expect((await read(root, path)).refusals).toEqual([expect.stringContaining(cause)]);
  }
});

test("links to skills are followed once, and other links lead to nothing", async () => {
  const base = tree(skillsAt("repo/a", "neighbour", "away/b", "set/c", "far/deep/d"));
  const links = {
    again: "a",
    b: "../away/b",
    b2: "../away/b",
    set: "../set",
    far: "../far",
    up: "..",
    here: ".",
    loop: "loop",
    dangling: "gone",
    file: "a/SKILL.md",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(base, "repo", name));

  expect(await read(base, "repo")).toMatchObject({ names: ["a", "b", "c"], refusals: [] });
});

test("a link that stays in the tree is stored as what it leads to", async () => {
  const root = tree({ ...skillsAt("tea"), "common/pot.md": "Warm it." });
  symlinkSync("../common", join(root, "tea/docs"));
  symlinkSync("../common/pot.md", join(root, "tea/pot.md"));
  const [{ files }] = (await read(root)).skills;

  expect([textOf(files, "docs/pot.md"), textOf(files, "pot.md")]).toEqual(["Warm it.", "Warm it."]);
});

test.each([
  ["symlink that leaves", (path) => symlinkSync("../../repo-private/key", path)],
  ["symlink that leads into .git", (path) => symlinkSync("../.git/config", path)],
  ["symlink that leads nowhere", (path) => symlinkSync("gone", path)],
  ["folder that holds it", (path) => symlinkSync(".", path)],
  ["a pipe", (path) => execFileSync("mkfifo", [path])],
  [
    "16 MiB",
    (path) => {
      writeFileSync(path, "");
      truncateSync(path, 2 ** 32);
    },
  ],
])("one bad skill does not stop the next: %s", async (cause, make) => {
  const base = tree({
    ...skillsAt("repo/bad", "repo/good"),
    "repo-private/key": "",
    "repo/.git/config": "",
  });
  make(join(base, "repo/bad/x"));

  expect(await read(base, "repo")).toMatchObject({
    names: ["good"],
    refusals: [expect.stringContaining(cause)],
  });
});

test("an unreadable folder is reported and passed", async ({ skip }) => {
  skip(process.getuid?.() === 0, "root can read every folder");
  const root = tree(skillsAt("a", "b"));
  chmodSync(join(root, "a"), 0);
  const result = await read(root);
  chmodSync(join(root, "a"), 0o755);

  expect(result).toMatchObject({ names: ["b"], refusals: [expect.stringContaining("permission")] });
});

test("a skill is not read until it is asked for", async () => {
  const root = tree(skillsAt("a", "b", "c"));
  const sources = [];
  for await (const { source } of findSkills(root)) {
    sources.push(source);
    rmSync(join(root, "b"), { recursive: true, force: true });
  }

  expect(sources).toEqual([join(root, "a"), join(root, "c")]);
});
