import { readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { findSkills, findSkillsInZip, readSkill, writeFolder, writeZip } from "../index.ts";
import { file, readAll, refusalOf, skillMd, tree } from "../testing/skills.ts";

const { files } = readSkill([
  file("SKILL.md", `\uFEFF${skillMd()}\r\n`),
  file("bin/brew", "#!/bin/sh", true),
  file("every-byte", Buffer.from(Array.from({ length: 256 }, (_, byte) => byte))),
  ...["10", "9", "__proto__", "constructor", "茶"].map((path) => file(path)),
]);

afterEach(() => vi.unstubAllEnvs());

test.each([undefined, "tea"])("a ZIP with the folder %s gives its files back", async (folder) => {
  const { skills } = await readAll(findSkillsInZip(writeZip(files, { folder })));

  expect(skills[0].files).toEqual(files);
});

test("a ZIP has the same bytes in any time zone and file order", () => {
  vi.stubEnv("TZ", "Pacific/Kiritimati");
  const east = writeZip(files);
  vi.stubEnv("TZ", "America/Los_Angeles");

  expect(writeZip(files.toReversed())).toEqual(east);
});

test("a folder gives its files back, and writing the same again leaves it alone", async () => {
  const folder = join(tree(), "new/tea");
  await writeFolder(folder, files);
  const { ino } = statSync(folder);
  await writeFolder(folder, files);

  expect((await readAll(findSkills(folder))).skills[0].files).toEqual(files);
  expect(statSync(folder).ino).toBe(ino);
});

test.each([
  ["other bytes", [file("a", "2")]],
  ["another exec bit", [file("a", "1", true)]],
  ["one more file", [file("a", "1"), file("b")]],
  ["other files", [file("b")]],
])("a folder with %s is replaced only on request", async (_, next) => {
  const root = tree({ "tea/a": "1" });
  const folder = join(root, "tea");

  await expect(writeFolder(folder, next)).rejects.toThrow("already exists");
  expect(readFileSync(join(folder, "a"), "utf8")).toBe("1");
  await writeFolder(folder, next, { overwrite: true });
  expect(readdirSync(folder)).toEqual(next.map(({ path }) => path));
  expect(readdirSync(root)).toEqual(["tea"]);
});

test("nothing is written through a link or outside the folder", async () => {
  const root = tree({ "other/keep": "", "tea/a": "" });
  symlinkSync("../other", join(root, "tea/bin"));
  symlinkSync("other", join(root, "link"));

  await expect(writeFolder(join(root, "link"), files)).rejects.toThrow("already exists");
  await writeFolder(join(root, "link"), files, { overwrite: true });
  await writeFolder(join(root, "tea"), files, { overwrite: true });
  await expect(writeFolder(join(root, "x"), [file("../other/y")])).rejects.toThrow("traversal");
  expect(readdirSync(join(root, "other"))).toEqual(["keep"]);
  expect(refusalOf(() => writeZip(files, { folder: ".." })).code).toBe("unsafe_package");
});

test("overwriting keeps what no skill can hold, and swaps files with folders", async () => {
  const root = tree({
    "tea/.git/HEAD": "",
    "tea/lib/node_modules/x": "",
    "tea/a/b": "",
    "tea/c": "",
  });

  await writeFolder(join(root, "tea"), [file("a"), file("c/d")], { overwrite: true });

  expect(readdirSync(join(root, "tea"), { recursive: true }).sort().join(" ")).toBe(
    ".git .git/HEAD a c c/d lib lib/node_modules lib/node_modules/x",
  );
});

test("overwriting keeps what Git ignores, since no import has a copy of it", async () => {
  const root = tree({
    ".git/HEAD": "ref: refs/heads/main",
    ".gitignore": ".env\ncache/\n",
    "tea/.env": "mine",
    "tea/cache/x": "",
    "tea/old": "",
  });
  const folder = join(root, "tea");

  await writeFolder(folder, [file("a")], { overwrite: true });
  await writeFolder(folder, [file("a")]);

  expect(readdirSync(folder, { recursive: true }).sort().join(" ")).toBe(".env a cache cache/x");
  await expect(writeFolder(folder, [file(".env"), file("a")])).rejects.toThrow("already exists");
});
