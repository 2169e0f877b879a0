import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Problem, type SelectionPlan } from "@skillplane/contracts";
import { localSource, planSelection } from "@skillplane/selector";
import { entryOf, isSkillMd, readFound, SKILL_MD } from "@skillplane/skill-format";
import { fillCacheInBackground } from "../encoder/fill.ts";
import { type LocalEncoder, withLocalEncoder } from "../encoder/local.ts";
import { readLocalSkills } from "../select/local-skills.ts";
import { warn } from "../terminal/output.ts";
import { findAll } from "../transfer/importer.ts";
import type { TreeOptions } from "../transfer/tree-options.ts";
import type { HookSelection, HookSkill, OnDisk, SelectionRequest, SkillSource } from "./skill.ts";
import { cacheSkill } from "./skill-cache.ts";
import { vectorsInTime } from "./vectors.ts";

/** Falls back to words if vectors are not ready by `dueAt`, a time of `performance.now()`. */
export async function fromFolders(
  paths: string[],
  tree: TreeOptions,
  dueAt: number,
): Promise<SkillSource> {
  const { skills, sources } = await readLocalSkills(paths, tree);

  async function placeOf({ name }: { name: string }): Promise<OnDisk> {
    const source = sources.get(name) ?? "";
    return inPlace(source) ?? unpack(name, source, paths);
  }

  async function planWith(local: LocalEncoder, turn: SelectionRequest): Promise<SelectionPlan> {
    const { message, carry } = turn;
    const request = { message, carry };
    const [{ vectors, warnings, needsFill }, { source, byWords }] = await Promise.all([
      vectorsInTime(local, skills, message, dueAt),
      // Select from words while the encoder starts, in case it proves too slow.
      setImmediate().then(() => {
        const source = localSource(skills);
        return { source, byWords: planSelection(source, request) };
      }),
    ]);
    warn(...warnings);
    if (needsFill) fillCacheInBackground(paths, tree);
    return (vectors ? planSelection({ ...source, vectors }, request) : byWords).plan;
  }

  async function select(turn: SelectionRequest): Promise<HookSelection> {
    const quietly = { mayDownload: false, showsProgress: false };
    const plan = await withLocalEncoder((local) => planWith(local, turn), quietly);
    const fileOf = new Map<string, string>();
    for (const skill of plan.shortlist) fileOf.set(skill.ref, (await placeOf(skill)).instructions);
    return {
      plan,
      howToLoad: (shortlist) => {
        const files = shortlist.map(({ ref }) => `${ref} is ${JSON.stringify(fileOf.get(ref))}`);
        return `To load one, read its file: ${files.join("; ")}. Its folder is its base directory, or CLAUDE_SKILL_DIR.`;
      },
    };
  }

  async function open(ref: string): Promise<HookSkill | undefined> {
    const skill = skills.find((found) => found.ref === ref);
    return skill && { ...skill, place: await placeOf(skill) };
  }

  return { select, open };
}

/** A skill's folder, or a lone Markdown file. It is undefined for a ZIP, or a place in one. */
function inPlace(source: string): OnDisk | undefined {
  const path = resolve(source);
  if (!existsSync(path)) return undefined;
  if (statSync(path).isDirectory()) {
    const name = readdirSync(path).find(isSkillMd) ?? SKILL_MD;
    return { directory: path, instructions: join(path, name) };
  }
  return /\.md$/i.test(path) ? { directory: dirname(path), instructions: path } : undefined;
}

/** A skill in a ZIP has no folder of its own, so it gets one in the cache. */
async function unpack(name: string, source: string, paths: string[]): Promise<OnDisk> {
  for await (const found of findAll(paths.filter((path) => source.startsWith(path)))) {
    if (found.source !== source) continue;
    const skill = readFound(found);
    if (skill instanceof Problem) throw skill;
    return cacheSkill(name, skill.files.map(entryOf), async () => skill.files);
  }
  throw new Problem("not_found", `${source} was removed while it was being read.`);
}
