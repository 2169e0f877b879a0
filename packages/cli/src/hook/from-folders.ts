import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { selectionBudget } from "@skillplane/contracts";
import { localSource, planSelection } from "@skillplane/selector";
import { isSkillMd } from "@skillplane/skill-format";
import { readLocalSkills } from "../select/local-skills.ts";
import { BUDGET, type HookSelection } from "./context.ts";

export async function fromFolders(message: string, paths: string[]): Promise<HookSelection> {
  const { skills, sources } = await readLocalSkills(...paths);
  const budget = selectionBudget.parse(BUDGET);
  const { plan } = planSelection(localSource(skills), { message, budget });

  const sourceOf = (name: string): string => resolve(sources.get(name) ?? "");
  return {
    plan,
    whereIs: ({ name }) => `all of it is in ${JSON.stringify(sourceOf(name))}.`,
    howToLoad: (shortlist) => {
      const files = shortlist.map(({ name, ref }) => `${ref} is ${instructionsAt(sourceOf(name))}`);
      return `To load one, read its file: ${files.join("; ")}.`;
    },
  };
}

/** A skill's source is its folder, a lone Markdown file, or a place in a ZIP. */
function instructionsAt(source: string): string {
  try {
    const name = statSync(source).isDirectory() && readdirSync(source).find(isSkillMd);
    if (name) return JSON.stringify(join(source, name));
  } catch {
    // A path that leads into an archive is not on the disk.
  }
  return `${/\.md$/i.test(source) ? "" : "in the ZIP archive at "}${JSON.stringify(source)}`;
}
