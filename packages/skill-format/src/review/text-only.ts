import { posix } from "node:path";
import {
  type FileEntry,
  type Finding,
  formatBytes,
  limits,
  type SkillDetails,
} from "@skillplane/contracts";
import { isSkillMd, SKILL_MD, type SkillFile } from "../files/skill-file.ts";
import { Findings } from "../findings.ts";
import { isText } from "../text.ts";

const EXTENSIONS = [".md", ".json", ".yaml", ".yml", ".csv", ".xml", ".txt"];
const PROFILE = {
  bytes: 4 * 1024 * 1024,
  files: 128,
  skillMdBytes: 256 * 1024,
  resourceBytes: 512 * 1024,
  folderLevels: 2,
  pathCharacters: 256,
};

interface Reviewed {
  entries: FileEntry[];
  findings: Finding[];
  details: SkillDetails;
}

/** Leaves out scripts, binaries and every other kind of file that the profile does not hold. */
export function textOnly(files: SkillFile[]): SkillFile[] {
  return files.filter(
    ({ path, bytes }) =>
      isSkillMd(path) || (!inScriptsFolder(path) && hasTextExtension(path) && isText(bytes)),
  );
}

export function hasTextExtension(path: string): boolean {
  return EXTENSIONS.includes(posix.extname(path).toLowerCase());
}

/** How a skill breaks the text-only profile. It needs no bytes, so a stored version will do. */
export function checkTextOnly(skill: Reviewed): Finding[] {
  const findings = new Findings();
  const notText = new Set(
    skill.findings.filter(({ rule }) => rule === "not-utf8").map(({ file }) => file),
  );
  for (const excess of excessesOf(skill)) {
    findings.add("text-only", `A text-only skill has at most ${excess}.`, SKILL_MD);
  }
  for (const entry of skill.entries) {
    const demand = notText.has(entry.path) ? "only UTF-8 text" : unmetDemand(entry);
    if (demand) findings.add("text-only", `A text-only skill has ${demand}.`, entry.path);
  }
  return findings.list;
}

function* excessesOf({ entries, details }: Reviewed): Iterable<string> {
  if (entries.length > PROFILE.files) yield `${PROFILE.files} files`;
  if (entries.reduce((sum, { size }) => sum + size, 0) > PROFILE.bytes) {
    yield `${formatBytes(PROFILE.bytes)} in all`;
  }
  if ([...details.description].length > limits.summaryCharacters) {
    yield `${limits.summaryCharacters} characters of description`;
  }
}

function unmetDemand({ path, size }: FileEntry): string | undefined {
  const maxBytes = path === SKILL_MD ? PROFILE.skillMdBytes : PROFILE.resourceBytes;
  if (inScriptsFolder(path)) return "no scripts folder";
  if (!hasTextExtension(path)) return `only ${EXTENSIONS.join(" ")} files`;
  if (path !== SKILL_MD && isSkillMd(posix.basename(path))) return `only one ${SKILL_MD}`;
  if (size > maxBytes) return `at most ${formatBytes(maxBytes)} in this file`;
  if (path.split("/").length - 1 > PROFILE.folderLevels) {
    return `at most ${PROFILE.folderLevels} levels of folders`;
  }
  if ([...path].length > PROFILE.pathCharacters) {
    return `at most ${PROFILE.pathCharacters} characters in a path`;
  }
  return undefined;
}

function inScriptsFolder(path: string): boolean {
  return /(^|\/)scripts\//i.test(path);
}
