import { compareText } from "../text.ts";

export const SKILL_MD = "SKILL.md";
export const OWN_METADATA_PATH = "agents/skillplane.yaml";
export const OPENAI_METADATA_PATH = "agents/openai.yaml";

export interface SkillFile {
  /** Relative to the skill's folder, with `/` between segments. */
  path: string;
  bytes: Uint8Array;
  executable: boolean;
}

export function isSkillMd(path: string): boolean {
  return path.toLowerCase() === SKILL_MD.toLowerCase();
}

/** The file at a well-known path, in any letter case. */
export function fileAt(files: SkillFile[], path: string): SkillFile | undefined {
  return files.find((file) => file.path.toLowerCase() === path.toLowerCase());
}

export function sortedByPath<Item extends { path: string }>(items: Item[]): Item[] {
  return items.toSorted((a, b) => compareText(a.path, b.path));
}

export function isExecutable(mode: number): boolean {
  return (mode & 0o111) !== 0;
}

export function modeOf(file: SkillFile): number {
  return file.executable ? 0o755 : 0o644;
}
