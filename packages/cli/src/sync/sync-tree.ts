import { isDeepStrictEqual } from "node:util";
import type { Client } from "@skillplane/client";
import {
  type Input,
  isOutage,
  isProblem,
  type Operations,
  type Problem,
  type SourceSettings,
  type SourceSkill,
  type SyncedSkill,
} from "@skillplane/contracts";
import { type FoundSkill, importBatches, toWire } from "@skillplane/skill-format";
import type { CheckOptions, TestReport } from "../calibration/reports/test-report.ts";
import { count, warn } from "../terminal/output.ts";
import { Retrier } from "../transfer/retrier.ts";
import {
  notReached,
  type ReadSkill,
  refuse,
  type Sent,
  sendBatches,
  unconfirmed,
} from "../transfer/send-batches.ts";
import { checkLeaving, type Leaving, type PruneInput } from "./check-leaving.ts";
import { withLikelyCause } from "./likely-cause.ts";
import { optionsToPass } from "./options-to-pass.ts";
import { previewSync } from "./preview.ts";
import { formerNamesIn } from "./renames.ts";
import { readSourceTree, type SourceTree } from "./source-tree.ts";

interface SyncOptions {
  source: string;
  dryRun?: boolean;
  force?: boolean;
  takeOver?: boolean;
  allowSecrets?: boolean;
  allowReserved?: boolean;
  archiveUpTo?: number;
  onUsed?: PruneInput["onUsed"];
  /** For both, false clears what the source remembers, and absent keeps it. */
  prefix?: string | false | undefined;
  exclude?: string[] | false | undefined;
  retryFor?: number;
  /** With this, a dry run also compares the tree with the catalogue. */
  preview?: CheckOptions | undefined;
}

type SyncUpload = Input<Operations["syncSkills"]>["skills"][number];

interface SyncResult {
  skills: SyncedSkill[];
  /** False when the checks stopped the sync, and after a dry run. */
  written: boolean;
  impact?: TestReport | undefined;
  /** The prefix and the exclusions that it used. */
  settings: SourceSettings;
  /** Present if the checks stopped it. Each is one way to let it pass. */
  optionsToPass?: string[];
  /** The refusal to archive so many skills, which is about no single one. */
  pastLimit?: Problem | undefined;
}

/**
 * Goes over the tree a few skills at a time, so that its size does not matter: once to name them,
 * once as a dry run, and then, if nothing was refused, with the skills that changed.
 */
export async function syncTree(
  client: Client,
  folder: string,
  options: SyncOptions,
  show: (status: string) => void,
): Promise<SyncResult> {
  const { archiveUpTo, onUsed, prefix, exclude, retryFor, preview, ...common } = options;
  const { source, force } = common;
  const retrier = new Retrier(retryFor);

  const { skills: onServer, ...known } = await retrier.send(() => client.getSource({ source }));
  const remembered = { prefix: known.prefix, exclude: known.exclude };
  const settings = {
    prefix: (prefix ?? remembered.prefix) || null,
    exclude: (exclude ?? remembered.exclude) || [],
  };
  show("Reading the tree");
  const tree = await readSourceTree(folder, settings, onServer);
  warn(...tree.notes);
  if (exclude) warn(...tree.warnings);
  const formerNames = await formerNamesIn(tree, onServer, { client, retrier });

  function toUpload({ source: path, folder, naming, files }: ReadSkill): SyncUpload {
    return { path, folder, naming, renamedFrom: formerNames.get(path), files: files.map(toWire) };
  }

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

  function prune(
    given: Pick<PruneInput, "keep" | "planned" | "dryRun" | "archiveUpTo">,
  ): Promise<SyncedSkill[]> {
    const input = { source, force, archiveUpTo, onUsed, ...given };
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
      return withLeftOut(leaving, await prune({ keep }));
    } catch (error) {
      if (!isProblem(error)) throw error;
      return leaving.map((row) => refuse(row, unconfirmed(error)));
    }
  }

  const { rows: checked, outage } = await send(tree.skills(), true);
  if (outage) return { skills: abandoned(checked, outage), written: false, settings };

  const keep = namesToKeep(checked, onServer, formerNames);
  const planned = plannedIn(tree, checked, formerNames);
  let leaving: Leaving = { rows: [] };
  try {
    // Also after a refusal, so that one run reports all that stops the sync.
    if (!checked.every(isRefused)) {
      leaving = await checkLeaving((more) => prune({ keep, planned, dryRun: true, ...more }));
    }
  } catch (error) {
    if (isOutage(error)) return { skills: abandoned(checked, error), written: false, settings };
    if (!checked.some(isRefused)) throw error;
  }

  const refused = [...checked, ...leaving.rows].filter(isRefused);
  if (refused.length > 0 || leaving.pastLimit) {
    const { refusal, wouldArchive } = leaving.pastLimit ?? {};
    return {
      skills: refused,
      written: false,
      settings,
      optionsToPass: optionsToPass({ source, settings, tree, onServer, refused, wouldArchive }),
      pastLimit: refusal && (await withLikelyCause(refusal, folder)),
    };
  }
  if (options.dryRun) {
    const skills = [...checked, ...leaving.rows];
    if (!preview) return { skills, written: false, settings };
    show("Comparing with the catalogue");
    const impact = await previewSync(client, retrier, skills, tree.skills(), {
      ...preview,
      source,
    });
    return { skills, written: false, settings, impact };
  }

  // First, so that running an interrupted sync again gives the same names, whatever its options.
  if (!isDeepStrictEqual(settings, remembered)) {
    await retrier.send((once) =>
      client.configureSource({ source, ...settings, etag: known.etag }, once),
    );
  }
  const unchanged: SyncedSkill[] = checked.filter(({ status }) => status === "unchanged");
  const pulled = unchanged.filter(({ pulledTriggers }) => pulledTriggers);
  const changing = checked.filter(({ status }) => status !== "unchanged");
  // Sent separately: they make no version, and only a last batch with one starts the impact check.
  const { rows: noted } = await send(only(pulled, tree), false);
  const { rows: changed } = await send(only(changing, tree), false);
  // Last, so that a renamed skill is never absent under both of its names.
  const archived = await archive(keep, leaving.rows, changed.find(isRefused));
  const untouched = unchanged.filter(({ pulledTriggers }) => !pulledTriggers);
  return { skills: [...changed, ...archived, ...noted, ...untouched], written: true, settings };
}

/** A skill that is refused has not left the tree, whichever name it has on the server. */
function namesToKeep(
  checked: SyncedSkill[],
  onServer: readonly SourceSkill[],
  formerNames: ReadonlyMap<string, string>,
): string[] {
  const refused = checked.filter(isRefused);
  const paths = new Set(refused.map(({ source }) => source));
  const names = new Set(refused.flatMap(({ name, source }) => [name, formerNames.get(source)]));
  const stuck = onServer.filter(({ name, path }) => paths.has(path) || names.has(name));
  return [...checked.filter((row) => !isRefused(row)), ...stuck].map(({ name }) => name);
}

function plannedIn(
  tree: SourceTree,
  checked: SyncedSkill[],
  formerNames: ReadonlyMap<string, string>,
): PruneInput["planned"] {
  const changed = checked.filter((row) => row.status !== "unchanged" && !isRefused(row));
  return changed.map(({ name, source }) => ({
    name,
    dependsOn: tree.named.get(source)?.dependsOn ?? [],
    renamedFrom: formerNames.get(source),
  }));
}

/** A refused request lists only the refused skills. This adds rows for the others. */
function withLeftOut(sent: (ReadSkill | SyncedSkill)[], answers: SyncedSkill[]): SyncedSkill[] {
  const refusal = answers.find(isRefused);
  if (!refusal) return answers;
  const bySource = new Map(answers.map((row) => [row.source, row]));
  return sent.map((skill) => bySource.get(skill.source) ?? refuse(skill, notReached(refusal)));
}

/** The rows of a sync whose checks an outage cut short. */
function abandoned(checked: SyncedSkill[], outage: Problem): SyncedSkill[] {
  const isSettled = (row: SyncedSkill): boolean => isRefused(row) || row.status === "unchanged";
  return checked.map((row) => (isSettled(row) ? row : refuse(row, notReached(outage))));
}

async function* only(rows: readonly SyncedSkill[], tree: SourceTree): AsyncIterable<FoundSkill> {
  if (rows.length === 0) return;
  const sources = new Set(rows.map(({ source }) => source));
  for await (const found of tree.skills()) if (sources.has(found.source)) yield found;
}

function isRefused({ status }: SyncedSkill): boolean {
  return status === "refused";
}
