import { stat } from "node:fs/promises";
import type { Client } from "@skillplane/client";
import {
  type Input,
  isOutage,
  isProblem,
  nameUsedTwice,
  type Operations,
  Problem,
  refusedSkill,
  type SyncedSkill,
} from "@skillplane/contracts";
import { type FoundSkill, findSkills, importBatches, toWire } from "@skillplane/skill-format";
import type { CheckOptions, TestReport } from "../calibration/reports/test-report.ts";
import { type WorkTree, workTreeAt } from "../git/work-tree.ts";
import { count } from "../terminal/output.ts";
import { Retrier } from "../transfer/retrier.ts";
import {
  notReached,
  type ReadSkill,
  refuse,
  type Sent,
  sendBatches,
  unconfirmed,
} from "../transfer/send-batches.ts";
import { withLikelyCause } from "./likely-cause.ts";
import { previewSync } from "./preview.ts";

interface SyncOptions {
  source: string;
  dryRun?: boolean;
  force?: boolean;
  takeOver?: boolean;
  allowSecrets?: boolean;
  allowReserved?: boolean;
  archiveUpTo?: number;
  retryFor?: number;
  /** With this, a dry run also compares the tree with the catalogue. */
  preview?: CheckOptions | undefined;
}

type Upload = Input<Operations["syncSkills"]>["skills"][number];

interface Outcome {
  skills: SyncedSkill[];
  /** False when the checks stopped the sync, and after a dry run. */
  written: boolean;
  impact?: TestReport | undefined;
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
  const { archiveUpTo, retryFor, preview, ...common } = options;
  const { source, force } = common;
  const retrier = new Retrier(retryFor);

  function send(found: AsyncIterable<FoundSkill>, dryRun: boolean): Promise<Sent<SyncedSkill>> {
    return sendBatches(importBatches(found, {}), {
      retrier,
      onProgress: (done) => show(`${dryRun ? "Checking" : "Writing"}: ${count(done, "skill")}`),
      send: async (batch, moreToCome) => {
        const skills = batch.map(toUpload);
        const input = { ...common, dryRun, revision: tree.revision, skills, moreToCome };
        const rows = await retrier.sendForRows((once) => client.syncSkills(input, once));
        return withLeftOut(batch, rows);
      },
    });
  }

  function prune(keep: string[], dryRun: boolean): Promise<SyncedSkill[]> {
    const input = { source, force, keep, archiveUpTo, dryRun };
    return retrier.sendForRows((once) => client.pruneSource(input, once));
  }

  async function archive(
    keep: string[],
    leaving: SyncedSkill[],
    refusal: SyncedSkill | undefined,
  ): Promise<SyncedSkill[]> {
    if (refusal) return leaving.map((row) => refuse(row, notReached(refusal)));
    if (leaving.length === 0) return [];
    try {
      return withLeftOut(leaving, await prune(keep, false));
    } catch (error) {
      if (!isProblem(error)) throw error;
      return leaving.map((row) => refuse(row, unconfirmed(error)));
    }
  }

  const { rows, outage } = await send(skillsIn(folder, tree), true);
  const checked = refuseDoubles(rows);
  if (outage) return abandoned(checked, outage);
  if (checked.some(isRefused)) return { skills: checked.filter(isRefused), written: false };

  const keep = checked.map(({ name }) => name);
  let leaving: SyncedSkill[];
  try {
    leaving = await prune(keep, true);
  } catch (error) {
    if (isOutage(error)) return abandoned(checked, error);
    throw await withLikelyCause(error, folder);
  }
  if (leaving.some(isRefused)) return { skills: leaving.filter(isRefused), written: false };
  if (options.dryRun) {
    const skills = [...checked, ...leaving];
    if (!preview) return { skills, written: false };
    show("Comparing with the catalogue");
    const found = skillsIn(folder, tree);
    const impact = await previewSync(client, retrier, skills, found, { ...preview, source });
    return { skills, written: false, impact };
  }

  const unchanged = checked.filter(({ status }) => status === "unchanged");
  const skipped = new Set(unchanged.map((row) => row.source));
  const { rows: changed } = await send(skillsIn(folder, tree, skipped), false);
  // Last, so that a renamed skill is never absent under both of its names.
  const archived = await archive(keep, leaving, changed.find(isRefused));
  return { skills: [...changed, ...archived, ...unchanged], written: true };
}

function toUpload({ source, folder, naming, files }: ReadSkill): Upload {
  return { path: source, folder, naming, files: files.map(toWire) };
}

/** A refused request lists only the refused skills. This adds rows for the others. */
function withLeftOut(sent: (ReadSkill | SyncedSkill)[], answers: SyncedSkill[]): SyncedSkill[] {
  const refusal = answers.find(isRefused);
  if (!refusal) return answers;
  const bySource = new Map(answers.map((row) => [row.source, row]));
  return sent.map((skill) => bySource.get(skill.source) ?? refuse(skill, notReached(refusal)));
}

/** The report of a sync whose checks an outage cut short. */
function abandoned(checked: SyncedSkill[], outage: Problem): Outcome {
  const isSettled = (row: SyncedSkill): boolean => isRefused(row) || row.status === "unchanged";
  const skills = checked.map((row) => (isSettled(row) ? row : refuse(row, notReached(outage))));
  return { skills, written: false };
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

/** Refuses a name that is used twice. The server cannot, if the two skills are in different batches. */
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
