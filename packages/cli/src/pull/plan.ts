import { join } from "node:path";
import type { Client } from "@skillplane/client";
import { isProblem, Problem } from "@skillplane/contracts";
import {
  type FoundSkill,
  fromWire,
  isSameTriggers,
  OWN_METADATA_PATH,
  type SkillFile,
} from "@skillplane/skill-format";
import { formerNamesIn } from "../sync/renames.ts";
import { readSourceTree, type SourceTree } from "../sync/source-tree.ts";
import { count } from "../terminal/output.ts";
import type { Retrier } from "../transfer/retrier.ts";
import { hasScenarioEdits, mergeSkill, type ServerState } from "./merge-skill.ts";
import { NO_CHANGES, type PulledSkill } from "./row.ts";
import { editsIn, type FileEdit } from "./write.ts";

interface Server {
  client: Client;
  retrier: Retrier;
  source: string;
}

interface Plan {
  skills: PulledSkill[];
  edits: FileEdit[];
  warnings: string[];
}

/** Prepares every edit of a pull, and writes none. It finds and names the skills as a sync does. */
export async function planPull(
  server: Server,
  folder: string,
  show: (status: string) => void,
): Promise<Plan> {
  const { client, retrier, source } = server;
  const { skills: onServer, ...settings } = await retrier.send(() => client.getSource({ source }));
  if (onServer.length === 0) {
    throw new Problem(
      "not_found",
      `The source "${source}" has no skills. Check its name, or sync it first.`,
    );
  }
  show("Reading the tree");
  const tree = await readSourceTree(folder, settings, onServer);
  const formerNames = await formerNamesIn(tree, onServer, server);
  const namesOnServer = new Set(onServer.map(({ name }) => name));
  const foldersOf = foldersBySource(folder, tree);

  const plan: Plan = { skills: [], edits: [], warnings: [] };
  for await (const found of tree.skills()) {
    show(`Comparing: ${count(plan.skills.length, "skill")}`);
    const name =
      formerNames.get(found.source) ?? tree.named.get(found.source)?.name ?? found.source;
    const row = emptyRow(name, found);
    if ("problem" in found) {
      plan.skills.push(refused(row, found.problem));
      continue;
    }
    if (!namesOnServer.has(name)) {
      plan.skills.push({ ...row, status: "new" });
      continue;
    }

    const served = await fetchServerState(server, name, found.files);
    // After a rename in the tree, its files call the skill otherwise than the server does.
    const writtenName = found.naming?.writtenName ?? tree.named.get(found.source)?.name ?? name;
    try {
      const owner = { name, naming: { name, writtenName } };
      const { files, warnings, ...counts } = mergeSkill(found.files, owner, served);
      const edits = await editsIn(foldersOf.get(found.source) ?? [], found.files, files);
      const status = edits.length > 0 ? "pulled" : "unchanged";
      plan.skills.push({ ...row, ...counts, status, files: edits.map(({ target }) => target) });
      plan.edits.push(...edits);
      plan.warnings.push(...warnings.map((warning) => `${name}: ${warning}`));
    } catch (error) {
      if (!isProblem(error)) throw error;
      plan.skills.push(refused(row, error));
    }
  }

  if (plan.skills.every(({ status }) => status === "new")) {
    throw new Problem(
      "invalid_input",
      `"${folder}" holds none of the skills of the source "${source}". Give the folder that it is synced from.`,
    );
  }
  return plan;
}

async function fetchServerState(
  { client, retrier, source }: Server,
  name: string,
  files: SkillFile[],
): Promise<ServerState> {
  const edits = await retrier.send(() => client.getServerEdits({ source, name }));
  const { current } = edits;
  const isCalibrated = current && !isSameTriggers(current.triggers.base, current.triggers.served);
  if (!isCalibrated && !hasScenarioEdits(edits)) return { edits, scenarios: [] };

  const { scenarios } = await retrier.send(() => client.listScenarios({ name }));
  if (!isCalibrated || files.some(isOwnMetadata)) return { edits, scenarios };
  const exported = await retrier.send(() => client.exportSkill({ ref: current.ref }));
  return { edits, scenarios, metadata: exported.files.filter(isOwnMetadata).map(fromWire)[0] };
}

function isOwnMetadata({ path }: { path: string }): boolean {
  return path.toLowerCase() === OWN_METADATA_PATH;
}

/** Each skill's folder and those of its identical copies, which must stay identical to count as one. */
function foldersBySource(root: string, { names, paths }: SourceTree): Map<string, string[]> {
  const folders = new Map<string, string[]>();
  for (const [source, named] of names) {
    const original = "copyOf" in named ? named.copyOf : source;
    folders.set(original, [...(folders.get(original) ?? []), join(root, paths.get(source) ?? "")]);
  }
  return folders;
}

function emptyRow(name: string, { source: path }: FoundSkill): PulledSkill {
  const counts = { scenarios: NO_CHANGES, triggers: NO_CHANGES, reportedMessages: 0 };
  return { name, path, status: "unchanged", ...counts, files: [] };
}

function refused(row: PulledSkill, { code, message }: Problem): PulledSkill {
  return { ...row, status: "refused", code, error: message };
}
