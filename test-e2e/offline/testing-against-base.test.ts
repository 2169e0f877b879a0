import { cpSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { punctures, thief } from "../support/calibration.ts";
import { catchAll, household, treeOf } from "../support/catch-all.ts";
import { folder, skillMd } from "../support/files.ts";
import { repository } from "../support/git.ts";
import { run } from "../support/processes.ts";
import { bike, tea } from "../support/skills.ts";

const wanted = { query: "how long do I steep oolong?", should_trigger: true };
const EVALS = "skills/brew-tea/evals/triggers.json";
const SKILL = "skills/brew-tea/SKILL.md";
const broken = (name: string) => skillMd(name, "Knit woollen socks.", "", "Cast on.");

function filesWith(rows: object[] = [wanted]) {
  return {
    [SKILL]: skillMd(tea.name, tea.summary, "", tea.content),
    [EVALS]: JSON.stringify(rows),
    "skills/fix-puncture/SKILL.md": skillMd(bike.name, bike.summary, "", bike.content),
  };
}

function branch(rows?: object[]) {
  const { root } = repository(filesWith(rows));
  return {
    path: (path: string) => join(root, path),
    write: (path: string, text: string) => writeFileSync(join(root, path), text),
    move: (from: string, to: string) => renameSync(join(root, from), join(root, to)),
    check: (...more: string[]) =>
      run(["test", "--dir", "skills", "--base", "HEAD", ...more], { cwd: root }),
  };
}

const REGRESSED = { code: 1, json: { changes: { regressions: [{}] } } };

test("a regression fails in a linked worktree's hook, and the index is left alone", async () => {
  // With the hook's GIT_DIR, Git would take the whole repository for `skills`, and so this draft.
  const { root, git } = repository({ ...filesWith(), "drafts/SKILL.md": broken(tea.name) });
  const cwd = join(folder(), "linked");
  git("worktree", "add", "--quiet", cwd);
  writeFileSync(join(cwd, SKILL), broken(tea.name));
  const gitDir = join(root, ".git/worktrees/linked");
  const env = { GIT_DIR: gitDir, GIT_INDEX_FILE: join(gitDir, "index"), GIT_PREFIX: "" };
  const index = readFileSync(env.GIT_INDEX_FILE);

  const checked = await run(["test", "--dir", "skills", "--base", "HEAD", "--json"], { cwd, env });

  expect(checked).toMatchObject(REGRESSED);
  expect(readFileSync(env.GIT_INDEX_FILE)).toEqual(index);
});

test("a renamed skill is compared with what it was", async () => {
  const { move, write, check } = branch();
  move("skills/brew-tea", "skills/make-tea");

  write("skills/make-tea/SKILL.md", skillMd("make-tea", tea.summary, "", tea.content));
  expect(await check("--json")).toMatchObject({ code: 0, json: { removed: [] } });

  move("skills/make-tea/evals", "skills/make-tea/evlas");
  expect(await check("--json")).toMatchObject({ code: 1, json: { removed: [{}] } });

  move("skills/make-tea/evlas", "skills/make-tea/evals");
  write("skills/make-tea/SKILL.md", broken("make-tea"));
  expect(await check("--json")).toMatchObject(REGRESSED);
});

test.for([
  { from: "skills/brew-tea", dir: "skills/make-tea", skill: "skills/make-tea" },
  { from: "skills", dir: "library", skill: "library/brew-tea" },
])("so is a tested folder that moved from $from", async ({ from, dir, skill }) => {
  const { root, git } = repository(filesWith());
  git("mv", from, dir);
  writeFileSync(join(root, skill, "SKILL.md"), broken("make-tea"));

  const checked = await run(["test", "--dir", dir, "--base", "HEAD", "--json"], { cwd: root });

  expect(checked).toMatchObject(REGRESSED);
});

test("a misnamed evals/ fails every report, until the removal is allowed", async () => {
  const { path, move, write, check } = branch();
  move("skills/brew-tea/evals", "skills/brew-tea/evlas");

  expect(await check("--junit", "out.xml", "--markdown", "out.md")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Removed or relabelled.*steep oolong.*--allow-removed/s),
  });
  expect(readFileSync(path("out.xml"), "utf8")).toContain('failures="1"');
  expect(readFileSync(path("out.md"), "utf8")).toMatch(/tests failed.*Removed.*steep oolong/s);

  write(SKILL, broken(tea.name));
  expect(await check("--json")).toMatchObject(REGRESSED);
  expect(await check("--allow-removed")).toMatchObject({ code: 0 });
});

test.for([{ should_trigger: false }, { model_labelled: true }])(
  "a broken scenario cannot be relabelled with %o",
  async (label) => {
    const { write, check } = branch();
    write(SKILL, broken(tea.name));
    write(EVALS, JSON.stringify([{ ...wanted, ...label }]));

    expect(await check("--json")).toMatchObject({
      code: 1,
      json: { ...REGRESSED.json, removed: [{}] },
    });
  },
);

test("a skill that can no longer be found or read fails, and a deleted one does not", async () => {
  const { path, move, check } = branch();

  symlinkSync("nowhere", path("skills/brew-tea/dangling"));
  expect(await check("--json")).toMatchObject(REGRESSED);

  move(SKILL, "skills/brew-tea/SKILLS.md");
  expect(await check("--json")).toMatchObject(REGRESSED);

  rmSync(path("skills/brew-tea"), { recursive: true });
  cpSync(folder({ "SKILL.md": broken("knit") }), path("skills/knit"), { recursive: true });
  expect(await check()).toMatchObject({ code: 0 });
});

test("a model-labelled row is listed and fails no check, as at the release gate", async () => {
  const { path, write, check } = branch([{ ...wanted, model_labelled: true }]);
  write(SKILL, broken(tea.name));
  const listed = { code: 0, stdout: expect.stringMatching(/model-labelled.*steep oolong/s) };

  expect(await check()).toMatchObject(listed);
  expect(await run(["test", "--dir", path("skills")])).toMatchObject(listed);
});

test("a new catch-all skill is reported with its messages and rivals, and fails on request", async () => {
  const twins = ["keep", "write"].map((verb) => ({
    name: `${verb}-changelog`,
    summary: "Add a release to the changelog.",
    content: "Newest first.",
  }));
  const base = folder(treeOf(...household, ...twins));
  const today = folder(treeOf(...household, ...twins, catchAll));
  const check = (...more: string[]) => run(["test", "--dir", today, "--base", base, ...more]);

  const { code, json } = await check("--json");

  expect(code).toBe(0);
  expect(json.changes).toMatchObject({
    regressions: [],
    alsoFires: [{ skill: catchAll.name, results: [{}, {}, {}], outOf: 4 }],
  });
  expect(new Set(json.overlaps.map(({ skills }) => skills[0]))).toEqual(new Set([catchAll.name]));
  expect(await check("--fail-on-also-fires")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("error: home-helper now also fires on 3 of 4 messages"),
  });
});

test("a new rival fails a scenario that has become an example", async () => {
  const [query] = punctures;
  const { root } = repository({
    ...filesWith(),
    "skills/fix-puncture/evals/triggers.json": JSON.stringify([{ query, should_trigger: true }]),
    "skills/fix-puncture/agents/skillplane.yaml": JSON.stringify({
      triggers: { examples: [query] },
    }),
  });
  const rival = folder({ "SKILL.md": skillMd(thief.name, thief.summary, "", thief.content) });
  cpSync(rival, join(root, "skills", thief.name), { recursive: true });

  const checked = await run(["test", "--dir", "skills", "--base", "HEAD"], { cwd: root });

  expect(checked.code).toBe(1);
  expect(checked.stdout).toMatch(/without its example, .*lost to mountain-bike-trail-ride/);
  expect(checked.stdout).toContain("2 of 2 scenarios passed");
});
