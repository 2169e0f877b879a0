import { randomBytes } from "node:crypto";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { contentsOf, folder, skillMd } from "../support/files.ts";
import type { Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

async function importing(tenant: Tenant, ...args: string[]) {
  const { json, code } = await tenant.cli(["import", ...args, "--json"]);
  return { code, skills: json.skills, results: json.skills.map((s) => `${s.status} ${s.name}`) };
}

const knots = (body: string, more = "") =>
  folder({ "knots/SKILL.md": skillMd("knots", "Ties knots.", more, body) });

test("one bad skill never stops the others", async ({ tenant }) => {
  const tree = folder({
    "a/SKILL.md": skillMd("a"),
    "b/SKILL.md": "No frontmatter.",
    ".claude/skills/c/SKILL.md": skillMd("c"),
    "node_modules/d/SKILL.md": skillMd("d"),
  });

  const { code, results, skills } = await importing(tenant, tree);

  expect(code).toBe(1);
  expect(results.sort()).toEqual(["created a", "created c", "refused b"]);
  expect(skills.find(({ name }) => name === "b").error).toContain("frontmatter");
});

test("a conflict is rejected, renamed or merged as the caller chooses", async ({ tenant }) => {
  await importing(tenant, knots("Reef."));
  const changed = knots("Bowline.");
  const results = async (...args: string[]) => (await importing(tenant, changed, ...args)).results;

  expect(await results()).toEqual(["refused knots"]);
  expect(await results("--on-conflict", "rename")).toEqual(["created knots-2"]);
  expect(await results("--on-conflict", "rename")).toEqual(["unchanged knots-2"]);
  expect(await results("--rename-to", "Sea Knots")).toEqual(["created sea-knots"]);
  expect(await results("--on-conflict", "merge")).toEqual(["versioned knots"]);
  expect(await tenant.client.getSkill({ ref: "knots" })).toMatchObject({ ref: "knots@2" });
});

test("only an admin merges or allows a reserved name", async ({ tenant }) => {
  const reserved = folder({ "SKILL.md": skillMd("claude-api") });
  const env = { SKILLPLANE_TOKEN: await tenant.tokenFor("operator") };

  for (const option of ["--on-conflict=merge", "--allow-reserved"]) {
    const refused = await tenant.cli(["import", reserved, option], { env });
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("admin") });
  }
  expect((await importing(tenant, reserved)).skills[0].error).toContain("reserved");
  expect((await importing(tenant, reserved, "--rename-to", "api")).code).toBe(0);
  expect((await importing(tenant, reserved, "--allow-reserved")).code).toBe(0);
  expect((await importing(tenant, reserved)).results).toEqual(["unchanged claude-api"]);
});

test("the first of two skills with one name keeps it, also in a merge", async ({ tenant }) => {
  const tree = folder({ "a/SKILL.md": skillMd("x", "One."), "b/SKILL.md": skillMd("x", "Two.") });

  expect((await importing(tenant, tree)).results).toEqual(["created x", "refused x"]);
  const merged = await importing(tenant, tree, "--on-conflict", "merge");
  expect(merged.results).toEqual(["unchanged x", "refused x"]);
});

test("an upstream update keeps the triggers and details that were set here", async ({ tenant }) => {
  const original = knots("Reef.", "tags: [rope]\n");
  await importing(tenant, original);
  const triggers = { examples: ["which hitch holds a boat"] };
  await tenant.client.reviseSkill({ name: "knots", triggers, owner: "crew" });

  expect((await importing(tenant, original)).results).toEqual(["unchanged knots"]);
  await importing(tenant, knots("Bowline.", "tags: [sea]\n"), "--on-conflict", "merge");

  const skill = await tenant.client.getSkill({ ref: "knots" });
  expect(skill).toMatchObject({ ref: "knots@3", triggers, owner: "crew", tags: ["sea"] });
});

test("a skill of many megabytes comes back whole, as a folder and as a ZIP", async ({ tenant }) => {
  const source = folder({
    "big/SKILL.md": skillMd("big"),
    "big/assets/noise.bin": Buffer.concat([Buffer.from("noise"), randomBytes(3 << 20)]),
    "big/scripts/run": "#!/bin/sh\n",
  });
  chmodSync(join(source, "big/scripts/run"), 0o755);
  const out = folder();
  const zip = join(folder(), "big.zip");

  await importing(tenant, source);
  await tenant.cli(["export", "big", "--out", out]);
  await tenant.cli(["export", "big", "--out", zip]);

  expect(contentsOf(out)).toEqual(contentsOf(source));
  const download = await tenant.rest("GET", "/skills/big/zip");
  expect(Buffer.from(await download.arrayBuffer()).equals(readFileSync(zip))).toBe(true);
  const upload = await tenant.rest("POST", "/imports/zip?onConflict=rename", readFileSync(zip));
  expect(await upload.json()).toMatchObject({ skills: [{ name: "big", status: "unchanged" }] });
});

test("the server checks files itself, whatever client sent them", async ({ tenant }) => {
  const file = (path: string, text: string) => ({ path, data: btoa(text) });
  const main = file("SKILL.md", skillMd("sly"));

  const { skills } = await tenant.client.importSkills({
    skills: [
      { files: [main, file("../outside", "x")] },
      { files: [main, main] },
      { files: [main, file("tool", `\x7fELF\x02\x01\x01${"\0".repeat(64)}`)] },
    ],
  });

  expect(skills.map(({ status }) => status)).toEqual(["refused", "refused", "refused"]);
  expect((await tenant.client.listSkills()).skills).toEqual([]);
});
