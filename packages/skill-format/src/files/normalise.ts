import { posix } from "node:path";
import { Problem } from "@skillplane/contracts";
import type { Findings } from "../findings.ts";
import { quote } from "../text.ts";
import { environmentsIn } from "./environments.ts";
import { nativeFormatOf } from "./executables.ts";
import { checkPaths, checkStaysInside, failsOnWindows, isJunk } from "./paths.ts";
import { SizeCounter } from "./sizes.ts";
import { isSkillMd, SKILL_MD, type SkillFile, sortedByPath } from "./skill-file.ts";

/** The files as a version stores them, or a refusal if they are unsafe or too large. */
export function normaliseFiles(given: SkillFile[], findings: Findings): SkillFile[] {
  const files = sortedByPath(withoutJunk(given, findings));
  checkPaths(files.map((file) => file.path));
  for (const file of files) {
    checkNotNative(file);
    reportPath(file.path, findings);
  }
  return sortedByPath(
    files.map(({ path, bytes, executable }) => ({
      path: isSkillMd(path) ? SKILL_MD : path,
      bytes,
      executable,
    })),
  );
}

function withoutJunk(files: SkillFile[], findings: Findings): SkillFile[] {
  const counter = new SizeCounter();
  const kept: SkillFile[] = [];
  const report = (path: string): void =>
    findings.add("ignored-file", `${quote(path)} is left out of the skill.`, SKILL_MD);
  const environments = environmentsIn(files);
  for (const { prefix } of environments) report(prefix);
  const inEnvironments = new Set(environments.flatMap((folder) => folder.files));
  for (const file of files) {
    checkStaysInside(file.path);
    if (inEnvironments.has(file)) continue;
    if (isJunk(file.path)) {
      report(file.path);
      continue;
    }
    counter.add(file.path, file.bytes.length);
    kept.push(file);
  }
  return kept;
}

function checkNotNative({ path, bytes }: SkillFile): void {
  const format = nativeFormatOf(bytes);
  if (!format) return;
  throw new Problem(
    "unsafe_package",
    `${quote(path)} is a native executable (${format}), which nobody can review. Remove it, or ship its source.`,
  );
}

function reportPath(path: string, findings: Findings): void {
  if (isSkillMd(path) && path !== SKILL_MD) {
    const message = `${quote(path)} is stored as ${SKILL_MD}, the only spelling that agents find on Linux.`;
    findings.add("file-name-case", message, SKILL_MD);
  }
  if (!isSkillMd(path) && isSkillMd(posix.basename(path))) {
    const message =
      "This is kept as a file of the outer skill. Import its folder to make it a skill.";
    findings.add("nested-skill", message, path);
  }
  if (failsOnWindows(path)) {
    findings.add("unportable-path", "Windows cannot hold a file of this name. Rename it.", path);
  }
}
