import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@skillplane/client";
import { expect } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { repository } from "../support/git.ts";
import { asks, bike, createSkills, namesOf, tea } from "../support/skills.ts";
import { syncing } from "../support/sync.ts";
import type { Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const upload = (name: string) => ({
  path: name,
  files: [{ path: "SKILL.md", data: btoa(skillMd(name)) }],
});
const boundToken = async ({ client }: Tenant) =>
  (await client.createToken({ scope: "operator", source: "team" })).token;

test("a repository's skills follow its commits, and no other skill does", async ({ tenant }) => {
  await createSkills(tenant.client, [bike]);
  const { root, git, commit, first } = repository({
    "skills/tea/SKILL.md": skillMd(tea.name, tea.summary),
    "skills/knots/SKILL.md": skillMd("knots"),
  });
  git("remote", "add", "origin", "https://ci:s3cret@example.com/team/skills.git");
  const env = { SKILLPLANE_TOKEN: await boundToken(tenant) };
  const sync = async (...flags) =>
    (await syncing(tenant, join(root, "skills"), flags, env)).results;
  const selected = async () =>
    namesOf(await (await tenant.clientFor("viewer")).select({ message: asks.tea }));

  expect(await sync()).toEqual(["created brew-tea", "created knots"]);
  expect((await tenant.client.getSkill({ ref: tea.name })).version.origin).toEqual({
    kind: "source",
    source: "team",
    repository: "https://example.com/team/skills.git",
    path: "skills/tea",
    commit: first,
    author: "Ada",
  });

  rmSync(join(root, "skills/tea"), { recursive: true });
  writeFileSync(join(root, "skills/knots/notes.md"), "A bowline.");
  commit();
  expect(await sync("--dry-run")).toEqual(["archived brew-tea", "versioned knots"]);
  expect(await selected()).toEqual([tea.name]);
  expect(await sync()).toEqual(["archived brew-tea", "versioned knots"]);
  expect(await selected()).toEqual([]);

  git("checkout", first, "--", "skills/tea");
  expect(await sync()).toEqual(["restored brew-tea", "unchanged knots"]);
  expect((await tenant.client.getSkill({ ref: bike.name })).status).toBe("active");
});

test("a synced skill is never taken for a test fixture", async ({ tenant }) => {
  const { root } = repository({
    "knots/SKILL.md": skillMd("knots"),
    "evals/judge/SKILL.md": skillMd("judge"),
    "tests/broken/SKILL.md": "No frontmatter.",
  });
  await syncing(tenant, join(root, "evals"));

  expect((await syncing(tenant, root)).results).toEqual(["created knots", "unchanged judge"]);
  expect((await syncing(tenant, root, ["--exclude", "evals"])).results).toContain("archived judge");
});

test("whatever is refused, in whichever batch, stops it before any write", async ({ tenant }) => {
  const { client } = tenant;
  await client.syncSkills({ source: "team", skills: [upload("old")] });
  await client.setPolicy({ textOnly: true });
  const good = Array.from({ length: 60 }, (_, n) => [`a${n}/SKILL.md`, skillMd(`a${n}`)]);
  const tree = folder({
    ...Object.fromEntries(good),
    "x/SKILL.md": skillMd("a0", "Another."),
    "y/SKILL.md": "No frontmatter.",
    "z/SKILL.md": skillMd("z"),
    "z/scripts/run.py": "print(1)",
  });

  expect(await syncing(tenant, tree)).toMatchObject({
    code: 1,
    written: false,
    results: ["refused a0", "refused y", "refused z"],
  });
  expect(await syncing(tenant, folder())).toMatchObject({ code: 1, written: false });
  expect((await client.listSkills()).skills).toMatchObject([{ name: "old" }]);
});

test("a skill that was edited elsewhere needs --force", async ({ tenant }) => {
  await tenant.client.syncSkills({ source: "team", skills: [upload("knots")] });
  await tenant.client.reviseSkill({ name: "knots", content: "A fix." });
  const tree = folder({ "knots/SKILL.md": skillMd("knots"), "new/SKILL.md": skillMd("new") });

  const { skills } = await syncing(tenant, tree);

  expect(skills).toMatchObject([{ name: "knots", error: expect.stringContaining("--force") }]);
  expect((await syncing(tenant, tree, ["--force"])).results).toEqual([
    "created new",
    "versioned knots",
  ]);
});

test("a bound token syncs its source and reads, and does nothing else", async ({ tenant }) => {
  const bound = createClient({ url: tenant.url, token: await boundToken(tenant) });
  const operator = await tenant.clientFor("operator");
  const skills = [upload("knots")];

  for (const attempt of [
    () => bound.syncSkills({ source: "other", skills }),
    () => bound.pruneSource({ source: "other", keep: ["a"] }),
    () => bound.syncSkills({ source: "team", skills, takeOver: true }),
    () => bound.createSkill(tea),
    () => bound.select({ message: asks.tea, session: "someone-elses" }),
    () => operator.syncSkills({ source: "team", skills }),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: "forbidden" });
  }
  expect((await bound.listSkills()).skills).toEqual([]);
});
