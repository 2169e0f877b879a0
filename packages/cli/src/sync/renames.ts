import type { Client } from "@skillplane/client";
import { isProblem, Problem, type SourceSkill } from "@skillplane/contracts";
import {
  type FoundSkill,
  fromWire,
  readFound,
  readPackageScenarios,
} from "@skillplane/skill-format";
import { findRenames, type Traits } from "../renames/find-renames.ts";
import type { Retrier } from "../transfer/retrier.ts";
import type { SourceTree } from "./source-tree.ts";

/** The name that each renamed skill of the tree has on the server, by its `source`. */
export async function formerNamesIn(
  tree: SourceTree,
  onServer: readonly SourceSkill[],
  { client, retrier }: { client: Client; retrier: Retrier },
): Promise<Map<string, string>> {
  const active = onServer.filter(({ status }) => status === "active");
  const activeNames = new Set(active.map(({ name }) => name));
  const sources = new Map(Array.from(tree.named, ([source, { name }]) => [name, source]));
  const gone = active.filter(({ name }) => !sources.has(name));
  const added = [...sources].filter(([name]) => !activeNames.has(name));

  // Those that kept their folder need not be read, which for a new prefix is all of them.
  const inPlace = findRenames(
    gone.map(({ name, path }) => ({ name, place: path })),
    added.map(([name, place]) => ({ name, place })),
  );
  const placed = new Set(inPlace.values());
  const missing = gone.filter(({ name }) => !inPlace.has(name));
  const unexplained = new Set(
    added.filter(([name]) => !placed.has(name)).map(([, place]) => place),
  );

  const before: Traits[] = [];
  const after: Traits[] = [];
  if (missing.length > 0 && unexplained.size > 0) {
    for (const skill of missing) before.push(...traitsOf(await download(client, retrier, skill)));
    for await (const found of tree.skills()) {
      if (unexplained.has(found.source)) after.push(...traitsOf(found));
    }
  }
  const renames = [...inPlace, ...findRenames(before, after)];
  return new Map(renames.map(([former, name]) => [sources.get(name) as string, former]));
}

async function download(client: Client, retrier: Retrier, skill: SourceSkill): Promise<FoundSkill> {
  const { name, path, naming } = skill;
  const place = { source: path, folder: name, naming };
  try {
    // `latest` also finds a version that waits at the gate. Its exact ref is then exported.
    const { ref } = await retrier.send(() => client.getSkill({ ref: `${name}@latest` }));
    const { files } = await retrier.send(() => client.exportSkill({ ref }));
    return { ...place, files: files.map(fromWire) };
  } catch (error) {
    if (!isProblem(error, "purged")) throw error;
    return { ...place, problem: error };
  }
}

function traitsOf(found: FoundSkill): Traits[] {
  const skill = readFound(found);
  if (skill instanceof Problem) return [];
  const { name, files, fields, content } = skill;
  const { scenarios } = readPackageScenarios(files, name, found.naming);
  return [{ name, place: found.source, scenarios, summary: fields.summary, content }];
}
