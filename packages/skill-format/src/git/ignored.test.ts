import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { findSkills } from "../index.ts";
import { readAll, skillMd, tree } from "../testing/skills.ts";

beforeEach(() => {
  vi.stubEnv("HOME", tree({}));
  vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
  for (const name of ["XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL"]) vi.stubEnv(name, undefined);
});

function git(cwd, ...args) {
  const { PATH, HOME } = process.env;
  const env = { PATH, HOME, GIT_CONFIG_NOSYSTEM: "1" };
  const asAda = ["-c", "user.name=Ada", "-c", "user.email=ada@example.com"];
  return execFileSync("git", [...asAda, ...args], { cwd, env, encoding: "utf8", stdio: "pipe" });
}

function repository(files, ...options) {
  const root = tree(files);
  git(root, "init", ...options);
  return root;
}

const inTea = (...paths) => ({
  "skills/tea/SKILL.md": skillMd("tea"),
  ...Object.fromEntries(paths.map((path) => [`skills/tea/${path}`, "text"])),
});

async function pathsIn(folder, options?) {
  const { skills, refusals } = await readAll(findSkills(folder, options));
  expect(refusals).toEqual([]);
  return skills.flatMap(({ files }) => files.map(({ path }) => path)).sort();
}

const listedByGit = (folder) =>
  git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    .split("\0")
    .filter(Boolean)
    .sort();

const UNTIDY = {
  ...inTea(
    ...[".env", "a.log", "keep.log", "A.LOG", "tracked.log", "notes/b.log", "notes/top.md"],
    ...["top.md", "out/new.md", "out/tracked.md", "out/keep.log", "docs/d.md", "docs/d.log"],
    ...["cache [1]/c.md", "mine.md", "editor.swp", "é.log", "untracked-again.log"],
  ),
  ".gitignore": "\uFEFF.env\r\n*.log\nout/\ndocs/\ncache*/\n# top.md\n",
  "skills/.gitignore": "!keep.log\n/tea/top.md\n",
  "skills/tea/.gitignore": "!docs/\n!cache*\n",
};

test.for([
  ["version 2", [], []],
  ["version 4", [], ["--index-version", "4"]],
  ["a split one", [], ["--split-index"]],
  ["SHA-256", ["--object-format=sha256"], []],
])("a subfolder gives what Git lists (index: %s)", async ([, init, update]) => {
  const root = repository(UNTIDY, ...init);
  const tea = join(root, "skills/tea");
  const home = process.env.HOME;
  writeFileSync(join(root, ".git/info/exclude"), "mine.md\n");
  writeFileSync(join(home, ".gitconfig"), "[include]\n\tpath = more\n");
  writeFileSync(join(home, "more"), '[core]\n\texcludesFile = "~/my ignores" ; mine\n');
  writeFileSync(join(home, "my ignores"), "*.swp\n");
  git(tea, "add", "--force", "tracked.log", "out/tracked.md", "é.log", "untracked-again.log");
  git(tea, "add", "--intent-to-add", "SKILL.md");
  git(root, "config", "splitIndex.maxPercentChange", "100");
  git(root, "update-index", ...update);
  git(tea, "rm", "--cached", "untracked-again.log");
  const expected = listedByGit(tea);

  expect(await pathsIn(join(root, "skills"))).toEqual(expected);
  expect(expected).toEqual(expect.arrayContaining(["tracked.log", "out/tracked.md", "docs/d.md"]));
  expect(expected).not.toContain(".env");
});

test("a linked work tree has its own index, and a nested repository its own rules", async () => {
  const root = repository({ ...inTea("tracked.log"), ".gitignore": "*.log\n" });
  git(root, "add", "--force", ".");
  git(root, "commit", "--message", "Start");
  const linked = join(tree({}), "linked");
  git(root, "worktree", "add", linked);
  writeFileSync(join(linked, "skills/tea/new.log"), "text");
  expect(await pathsIn(linked)).toEqual(["SKILL.md", "tracked.log"]);

  git(join(linked, "skills/tea"), "init");
  expect(await pathsIn(linked)).toEqual(["SKILL.md", "new.log", "tracked.log"]);
});

test("an ignored skill is found only by naming it, and the other patterns still apply", async () => {
  const root = repository({ ...inTea(".env"), ".gitignore": "skills/\n.env\n", "links/a": "" });
  symlinkSync("../skills/tea", join(root, "links/tea"));

  expect((await readAll(findSkills(root))).names).toEqual([]);
  for (const named of ["skills", "skills/tea", "links"]) {
    expect(await pathsIn(join(root, named))).toEqual(["SKILL.md"]);
  }
});

test("outside a repository the tree's own patterns count, and none from above it", async () => {
  const root = tree({
    ...inTea(".env", "a.md"),
    ".gitignore": "a.md",
    "skills/.gitignore": ".env",
  });
  const skills = join(root, "skills");

  expect(await pathsIn(skills)).toEqual(["SKILL.md", "a.md"]);
  expect(await pathsIn(skills, { includeIgnored: true })).toEqual([".env", "SKILL.md", "a.md"]);
});

test("a link does not bring in an ignored file, and a damaged index is not guessed at", async () => {
  const root = repository({ ...inTea(), ".gitignore": ".env\n", ".env": "text" });
  symlinkSync("../../.env", join(root, "skills/tea/settings"));
  const refusals = async () => (await readAll(findSkills(root))).refusals;
  expect(await refusals()).toEqual([expect.stringContaining("leads to what Git ignores")]);

  writeFileSync(join(root, ".git/index"), "DIRC");
  expect(await refusals()).toEqual([expect.stringContaining("git status")]);
});

test("without Git, the .gitignore files give what Git lists of a tree that it does not track", async () => {
  const root = repository(UNTIDY);
  const expected = listedByGit(join(root, "skills/tea"));
  expect(await pathsIn(join(root, "skills"))).toEqual(expected);

  vi.stubEnv("PATH", "");

  expect(await pathsIn(join(root, "skills"))).toEqual(expected);
  expect(expected).toContain("docs/d.md");
  expect(expected).not.toContain(".env");
});

test.for(["skills/", "skills/*", "*"])(
  "a folder that %s ignores is read when it is named, without what another pattern ignores",
  async (pattern) => {
    const root = repository({ ...inTea(".env", "a.md"), ".gitignore": `${pattern}\n.env\n` });

    expect(await pathsIn(join(root, "skills/tea"))).toEqual(["SKILL.md", "a.md"]);
  },
);

test("the repository's own excludes apply within an ignored folder that is named", async () => {
  const root = repository({ ...inTea(".env"), ".gitignore": "skills/\n" });
  writeFileSync(join(root, ".git/info/exclude"), ".env\n");

  expect(await pathsIn(join(root, "skills"))).toEqual(["SKILL.md"]);
});

test("a skill outside the tree cannot link back to a file that the tree ignores", async () => {
  const root = repository({ ".gitignore": ".env\n", ".env": "text" });
  const tea = join(tree(inTea()), "skills/tea");
  symlinkSync(tea, join(root, "tea"));
  symlinkSync(join(root, ".env"), join(tea, "settings"));

  const { refusals } = await readAll(findSkills(root));

  expect(refusals).toEqual([expect.stringContaining("leads to what Git ignores")]);
});

test("reading a tree runs no fsmonitor program and no hook of its repository", async () => {
  const root = repository(inTea());
  git(root, "add", ".");
  const ran = join(root, "ran");
  const hooks = join(root, ".git/hooks");
  mkdirSync(hooks, { recursive: true });
  for (const name of ["monitor", "post-index-change"]) {
    writeFileSync(join(hooks, name), `#!/bin/sh\ntouch '${ran}'\n`, { mode: 0o755 });
  }
  git(root, "config", "core.fsmonitor", join(hooks, "monitor"));

  expect(await pathsIn(root)).toEqual(["SKILL.md"]);
  expect(existsSync(ran)).toBe(false);

  listedByGit(root);
  expect(existsSync(ran)).toBe(true);
});
