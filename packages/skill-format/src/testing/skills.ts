import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { isProblem, type Problem } from "@skillplane/contracts";
import { onTestFinished } from "vitest";
import { type FoundSkill, type ParsedSkill, readSkill, type SkillFile } from "../index.ts";

export const file = (path: string, data: string | Uint8Array = "", executable = false) => ({
  path,
  bytes: typeof data === "string" ? Buffer.from(data) : data,
  executable,
});

export const skillMd = (name = "tea", more = "") =>
  `---\nname: ${name}\ndescription: Brews tea.\n${more}---\n\nBoil water.\n`;

export const withFrontmatter = (yaml: string) => [file("SKILL.md", `---\n${yaml}\n---\nSteep.\n`)];

export const textOf = (files: SkillFile[], path = "SKILL.md") =>
  Buffer.from(files.find((each) => each.path === path)?.bytes ?? []).toString();

export const rulesOf = (skill: ParsedSkill) => skill.findings.map((finding) => finding.rule);

export function refusalOf(action: () => unknown): Problem {
  try {
    action();
  } catch (error) {
    if (isProblem(error)) return error;
    throw error;
  }
  throw new Error("Expected a refusal");
}

/** Reads what a search finds, as an import does. */
export async function readAll(search: AsyncIterable<FoundSkill>) {
  const skills: ParsedSkill[] = [];
  const refusals: string[] = [];
  for await (const found of search) {
    try {
      if ("problem" in found) throw found.problem;
      skills.push(readSkill(found.files, { folder: found.folder }));
    } catch (error) {
      if (!isProblem(error)) throw error;
      refusals.push(error.message);
    }
  }
  return { skills, names: skills.map((skill) => skill.name), refusals };
}

/** A temporary folder with these files, removed after the test. */
export function tree(files: Record<string, string | Uint8Array> = {}) {
  const root = mkdtempSync(join(tmpdir(), "skill-format-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), data);
  }
  return root;
}
