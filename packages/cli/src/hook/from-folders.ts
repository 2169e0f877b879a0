import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { type SelectionPlan, selectionBudget } from "@skillplane/contracts";
import { localSource, planSelection } from "@skillplane/selector";
import { isSkillMd } from "@skillplane/skill-format";
import { fillCacheInBackground } from "../encoder/fill.ts";
import { type LocalEncoder, withLocalEncoder } from "../encoder/local.ts";
import { readLocalSkills } from "../select/local-skills.ts";
import { warn } from "../terminal/output.ts";
import type { TreeOptions } from "../transfer/tree-options.ts";
import { BUDGET, type HookSelection } from "./context.ts";
import { vectorsInTime } from "./vectors.ts";

/** Falls back to words if vectors are not ready by `dueAt`, a time of `performance.now()`. */
export function fromFolders(
  message: string,
  paths: string[],
  dueAt: number,
  tree: TreeOptions,
): Promise<HookSelection> {
  async function select(local: LocalEncoder): Promise<HookSelection> {
    const { skills, sources } = await readLocalSkills(paths, tree);
    const request = { message, budget: selectionBudget.parse(BUDGET) };
    const [{ vectors, warnings, needsFill }, { source, byWords }] = await Promise.all([
      vectorsInTime(local, skills, message, dueAt),
      // Select from words while the encoder starts, in case it proves too slow.
      nextTurn().then(() => {
        const source = localSource(skills);
        return { source, byWords: planSelection(source, request) };
      }),
    ]);
    warn(...warnings);
    if (needsFill) fillCacheInBackground(paths, tree);
    const { plan } = vectors ? planSelection({ ...source, vectors }, request) : byWords;
    return selectionOf(plan, sources);
  }

  return withLocalEncoder(select, { mayDownload: false, showsProgress: false });
}

function selectionOf(plan: SelectionPlan, sources: Map<string, string>): HookSelection {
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
