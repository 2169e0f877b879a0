import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeEach, expect, test } from "vitest";
import {
  editSkill,
  findSkills,
  findSkillsInZip,
  readSkill,
  writeFolder,
  writeZip,
} from "./index.ts";
import { readAll, rulesOf, tree } from "./testing/skills.ts";

const shared = fileURLToPath(new URL("../../../../shared", import.meta.url));

beforeEach(({ skip }) => {
  skip(!existsSync(join(shared, "skills")), "the real inputs at ../shared are absent");
});

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .sort()
    .map((path) => [path, statSync(join(folder, path))])
    .filter(([, stats]) => stats.isFile())
    .map(([path, stats]) => [path, stats.mode & 0o100, readFileSync(join(folder, path), "base64")]);

test("every import case gives its result", async () => {
  const cases = JSON.parse(readFileSync(join(shared, "import-cases/cases.json"), "utf8"));
  expect(cases.length).toBeGreaterThan(0);
  for (const { input, expect: expected } of cases) {
    const { skills, refusals } = await readAll(findSkills(join(shared, "import-cases", input)));
    const read = skills.map((skill) => ({
      name: skill.name,
      description: skill.details.description,
      version: skill.declaredVersion,
      allowedTools: skill.fields.allowedTools,
      files: skill.files.map((file) => file.path),
    }));
    expect(read, input).toMatchObject(expected.skills ?? []);
    expect(refusals, input).toEqual(
      expected.refused ? [expect.stringContaining(expected.refused)] : [],
    );
  }
});

test("all 137 skills come back byte for byte, through a ZIP and then a folder", async () => {
  const out = tree();
  let count = 0;
  for await (const found of findSkills(join(shared, "skills"))) {
    const skill = readSkill(found.files, { folder: found.folder });
    const zip = writeZip(skill.files, { folder: skill.name });
    const [unpacked] = (await readAll(findSkillsInZip(zip))).skills;
    await writeFolder(join(out, skill.name), unpacked.files);

    expect(unpacked.digest).toBe(skill.digest);
    expect(contentsOf(join(out, skill.name))).toEqual(contentsOf(found.source));
    count += 1;
  }
  expect(count).toBe(137);
});

test("each skill takes an edit, and is untouched by its own values", async () => {
  const changes = { summary: "New: text", requiredTools: ["read"], maxToolCalls: 3 };
  for (const skill of (await readAll(findSkills(join(shared, "skills")))).skills) {
    const own = { ...skill.fields, content: skill.content, version: skill.declaredVersion };
    expect(editSkill(skill.files, own)).toBe(skill.files);

    const edited = readSkill(editSkill(skill.files, { ...changes, version: "9.0" }));
    expect(edited.fields).toEqual({ ...skill.fields, ...changes });
    expect(edited).toMatchObject({ content: skill.content, declaredVersion: "9.0" });
  }
});

test("three skills link to files outside their folders", async () => {
  const { skills } = await readAll(findSkills(join(shared, "skills")));

  const linking = skills.filter((skill) => rulesOf(skill).includes("link-outside"));

  expect(linking.map(({ name }) => name)).toEqual([
    "executing-plans",
    "subagent-driven-development",
    "writing-skills",
  ]);
});

test("the review flags only the installer that one skill pipes to a shell", async () => {
  const { skills } = await readAll(findSkills(join(shared, "skills")));
  const reviewed = ["secret", "hidden-unicode", "download-and-run", "script", "not-utf8"];

  const flagged = skills.flatMap(({ name, findings }) =>
    findings.filter(({ rule }) => reviewed.includes(rule)).map(({ rule }) => `${name} ${rule}`),
  );

  expect(flagged).toEqual(Array(7).fill("aspire download-and-run"));
});
