import { deriveName, isValidName, limits, Problem } from "@skillplane/contracts";
import { SKILL_MD } from "../files/skill-file.ts";
import { firstCharacters, quote } from "../text.ts";
import { textAt } from "../yaml/values.ts";
import type { YamlFile } from "../yaml/yaml-file.ts";

/** The valid name nearest to a spelling, if there is one. */
export function nameFrom(spelling: string | undefined): string | undefined {
  // Normalising a long run of combining marks is quadratic, and only the start can count.
  const derived = deriveName(firstCharacters(spelling ?? "", limits.nameCharacters * 8));
  const name = deriveName(firstCharacters(derived, limits.nameCharacters));
  return isValidName(name) ? name : undefined;
}

export function readName(frontmatter: YamlFile, folder: string | undefined): string {
  const written = textAt(frontmatter, ["name"]);
  const key = frontmatter.entryAt(["name"])?.key;
  const name = nameFrom(written);
  const folderName = nameFrom(folder);
  if (written === undefined || name === undefined) {
    if (folderName === undefined) {
      const message = `${SKILL_MD} has no name with a letter or digit. Add "name: my-skill" to its frontmatter.`;
      throw new Problem("invalid_skill", message);
    }
    const message = `The frontmatter has no usable name, so the folder gives it: ${quote(folderName)}.`;
    frontmatter.report("name-missing", message, key);
    return folderName;
  }
  if (name !== written) {
    const message = `${quote(written)} is read as ${quote(name)}: a name is kebab-case, of at most ${limits.nameCharacters} characters.`;
    frontmatter.report("name-derived", message, key);
  }
  if (folderName !== undefined && folderName !== name && folder !== undefined) {
    const message = `The name ${quote(name)} is used, though the folder is ${quote(folder)}.`;
    frontmatter.report("name-mismatch", message, key);
  }
  return name;
}
