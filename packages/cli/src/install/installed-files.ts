import type { SkillInfo } from "@skillplane/client";
import { isLeftOut, loadableFiles, type SkillFile } from "@skillplane/skill-format";

/**
 * A version's files as an install writes them. An old version may hold by-products such as
 * `__pycache__`, which running a script would rewrite.
 */
export function asInstalled(stored: SkillFile[], { name, version }: SkillInfo): SkillFile[] {
  return loadableFiles(stored, name, version.naming).filter(({ path }) => !isLeftOut(path));
}
