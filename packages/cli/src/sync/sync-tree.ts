import { stat } from "node:fs/promises";
import type { Client } from "@skillplane/client";
import { nameUsedTwice, Problem, refusedSkill, type SyncedSkill } from "@skillplane/contracts";
import { type FoundSkill, findSkills, importBatches, toWire } from "@skillplane/skill-format";
import { type WorkTree, workTreeAt } from "../git/work-tree.ts";
import { count } from "../terminal/output.ts";

export interface SyncOptions {
  source: string;
  dryRun?: boolean;
  force?: boolean;
  takeOver?: boolean;
  allowReserved?: boolean;
}

interface Outcome {
  skills: SyncedSkill[];
  /** False when the checks stopped the sync, and after a dry run. */
  written: boolean;
}

/**
 * Goes over the tree twice, a few skills at a time, so that its size does not matter: first as a
 * dry run, and then, if nothing was refused, with the skills that changed.
 */
export async function syncTree(
  client: Client,
  folder: string,
  options: SyncOptions,
  show: (status: string) => void,
): Promise<Outcome> {
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) {
    throw new Problem(
      "invalid_input",
      `"${folder}" is not a folder. Give the source's whole tree.`,
    );
  }
  const tree = await workTreeAt(folder);
  const { source, force } = options;

  async function send(found: AsyncIterable<FoundSkill>, dryRun: boolean): Promise<SyncedSkill[]> {
    const rows: SyncedSkill[] = [];
    for await (const { skills: batch, moreToCome } of importBatches(found, {})) {
      const skills = batch.flatMap((skill) => {
        if ("problem" in skill) {
          rows.push(refusedSkill(skill, skill.problem));
          return [];
        }
        return { path: skill.source, folder: skill.folder, files: skill.files.map(toWire) };
      });
      const { revision } = tree;
      const input = { ...options, dryRun, revision, skills, moreToCome };
      rows.push(...(await client.syncSkills(input)).skills);
      show(`${dryRun ? "Checking" : "Writing"}: ${count(rows.length, "skill")}`);
    }
    return rows;
  }

  const checked = refuseDoubles(await send(skillsIn(folder, tree), true));
  if (checked.some(isRefused)) return { skills: checked.filter(isRefused), written: false };

  const keep = checked.map(({ name }) => name);
  const { skills: leaving } = await client.pruneSource({ source, force, keep, dryRun: true });
  if (leaving.some(isRefused)) return { skills: leaving.filter(isRefused), written: false };
  if (options.dryRun) return { skills: [...checked, ...leaving], written: false };

  const unchanged = checked.filter(({ status }) => status === "unchanged");
  const skipped = new Set(unchanged.map((row) => row.source));
  const changed = await send(skillsIn(folder, tree, skipped), false);
  // Last, so that a renamed skill is never absent under both of its names.
  const archived = changed.some(isRefused)
    ? []
    : (await client.pruneSource({ source, force, keep })).skills;
  return { skills: [...changed, ...archived, ...unchanged], written: true };
}

async function* skillsIn(
  folder: string,
  tree: WorkTree,
  skipped: ReadonlySet<string> = new Set(),
): AsyncIterable<FoundSkill> {
  for await (const found of findSkills(folder)) {
    const source = tree.pathOf(found.source);
    if (!skipped.has(source)) yield { ...found, source };
  }
}

/** The server sees one batch at a time, and the two may be in different ones. */
function refuseDoubles(rows: SyncedSkill[]): SyncedSkill[] {
  const firstByName = new Map<string, string>();
  return rows.map((row) => {
    if (isRefused(row)) return row;
    const first = firstByName.get(row.name);
    if (first !== undefined) return refusedSkill(row, nameUsedTwice(row.name, first));
    firstByName.set(row.name, row.source);
    return row;
  });
}

function isRefused({ status }: SyncedSkill): boolean {
  return status === "refused";
}
