import { appendFileSync, chmodSync, existsSync, readFileSync } from "node:fs";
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
