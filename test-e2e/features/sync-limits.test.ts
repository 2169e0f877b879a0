import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { repository } from "../support/git.ts";
import type { Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const names = ["a", "b", "c", "d", "e", "f"];
const treeOf = (some: string[], under = "") =>
  Object.fromEntries(some.map((name) => [`${under}${name}/SKILL.md`, skillMd(name)]));
const upload = (name: string) => ({
  path: name,
  files: [{ path: "SKILL.md", data: btoa(skillMd(name)) }],
});
const sync = ({ cli }: Tenant, path: string, ...flags: string[]) =>
  cli(["sync", path, "--source", "team", ...flags]);
const active = async ({ client }: Tenant) =>
  (await client.listSkills()).skills.map(({ ref }) => ref);

function withUnfetchedSubmodule() {
  const { root, git, first } = repository({
    ...treeOf(["a"], "skills/"),
    ".gitmodules": '[submodule "shared"]\npath = skills/shared\nurl = ../shared\n',
  });
  mkdirSync(join(root, "skills/shared"));
  git("update-index", "--add", "--cacheinfo", `160000,${first},skills/shared`);
  return join(root, "skills");
}

test.for([
  ["one skill's folder", () => folder({ "SKILL.md": skillMd("a", "Changed.") })],
  ["makes the whole tree one skill", () => folder({ ...treeOf(names), "SKILL.md": skillMd("z") })],
  ["submodule is not fetched: shared", withUnfetchedSubmodule],
] as const)("a sync stops before it writes, and says: %s", async ([cause, tree], { tenant }) => {
  await tenant.client.syncSkills({ source: "team", skills: names.map(upload) });

  const { code, stderr } = await sync(tenant, tree(), "--force");

  expect(code).toBe(1);
  expect(stderr).toContain(cause);
  expect(stderr).toMatch(/b, c, d, e, f.*--archive-up-to [56]/);
  expect(await active(tenant)).toEqual(names.map((name) => `${name}@1`));
});

test("--archive-up-to allows that many, and no more", async ({ tenant }) => {
  await tenant.client.syncSkills({ source: "team", skills: names.map(upload) });
  const tree = folder(treeOf(["a"]));

  expect((await sync(tenant, tree, "--archive-up-to", "4", "--dry-run")).code).toBe(1);
  expect((await sync(tenant, tree, "--archive-up-to", "5")).code).toBe(0);
  expect(await active(tenant)).toEqual(["a@1"]);
});

test("the API has the same limit", async ({ tenant }) => {
  await tenant.client.syncSkills({ source: "team", skills: names.map(upload) });

  await expect(tenant.client.pruneSource({ source: "team", keep: ["a"] })).rejects.toMatchObject({
    code: "limit_exceeded",
    extensions: { wouldArchive: names.slice(1) },
  });
  expect(await active(tenant)).toHaveLength(names.length);
});

test("after calibration, a sync of the untouched tree changes nothing", async ({ tenant }) => {
  const tree = folder(treeOf(["a"]));
  const statusOfSync = async () => (await sync(tenant, tree, "--json")).json.skills[0].status;
  const calibrate = (phrase: string) =>
    tenant.client.reviseSkill({ name: "a", job: "job", triggers: { phrases: [phrase] } });
  await statusOfSync();

  await calibrate("first");
  expect(await statusOfSync()).toBe("unchanged");
  writeFileSync(join(tree, "a/notes.md"), "More.");
  expect(await statusOfSync()).toBe("versioned");
  await calibrate("second");
  expect(await statusOfSync()).toBe("unchanged");

  expect(await tenant.client.getSkill({ ref: "a" })).toMatchObject({
    ref: "a@4",
    triggers: { phrases: ["second"] },
  });
});
