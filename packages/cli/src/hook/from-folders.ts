import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { selectionBudget } from "@skillplane/contracts";
import { type LoadedSkill, localSource, planSelection } from "@skillplane/selector";
import { isSkillMd } from "@skillplane/skill-format";
import { readLocalSkills } from "../select/local-skills.ts";
import { type LocalVectors, localVectors, OUT_OF_TIME } from "../select/local-vectors.ts";
import { remark } from "../terminal/output.ts";
import { BUDGET, type HookSelection } from "./context.ts";

/** Kept back from the encoder: half for it to store its work and stop, and half for the plan. */
const RESERVE_MS = 600;

/** `dueAt` is a time of `performance.now()`. */
export async function fromFolders(
  message: string,
  paths: string[],
  dueAt: number,
): Promise<HookSelection> {
  const { skills, sources } = await readLocalSkills(...paths);
  const budget = selectionBudget.parse(BUDGET);
  const source = localSource(skills);
  const { vectors, warnings } = await vectorsInTime(skills, message, dueAt);
  for (const warning of warnings) remark(`warning: ${warning}`);
  const { plan } = planSelection({ ...source, vectors }, { message, budget });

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

/** Each prompt encodes what it has time for, so a large folder gets its vectors over several. */
function vectorsInTime(
  skills: LoadedSkill[],
  message: string,
  dueAt: number,
): Promise<LocalVectors> {
  const leftMs = Math.max(0, Math.floor(dueAt - performance.now() - RESERVE_MS));
  const signal = AbortSignal.timeout(leftMs);
  const options = { signal, mayDownload: false, showsProgress: false };
  // An encoder that is still checking its files does not stop at once.
  const overdue = sleep(leftMs + RESERVE_MS / 2, OUT_OF_TIME, { ref: false });
  return Promise.race([localVectors(skills, { message }, options), overdue]);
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
