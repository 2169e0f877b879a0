import { stat } from "node:fs/promises";
import {
  nameUsedTwice,
  Problem,
  type Revision,
  type SourceSettings,
  type SourceSkill,
} from "@skillplane/contracts";
import {
  type FindOptions,
  type FoundSkill,
  findSkills,
  type Named,
} from "@skillplane/skill-format";
import { workTreeAt } from "../git/work-tree.ts";
import { type NamedTree, nameTree } from "../transfer/named-tree.ts";

/** A source's folder as a sync reads it. Each skill's `source` is its path in the repository. */
export interface SourceTree extends NamedTree {
  revision: Revision;
  /** The skills that have a name, by `source`. */
  named: Map<string, Named>;
}

/** `onServer` are the skills that the source has on the server, which keep their names. */
export async function readSourceTree(
  folder: string,
  { prefix, exclude }: SourceSettings,
  onServer: readonly SourceSkill[],
): Promise<SourceTree> {
  if (!(await stat(folder).catch(() => undefined))?.isDirectory()) {
    throw new Problem(
      "invalid_input",
      `"${folder}" is not a folder. Give the source's whole tree.`,
    );
  }
  const { revision, pathOf } = await workTreeAt(folder);
  const active = onServer.filter(({ status }) => status === "active");
  // Paths that look like test fixtures are skipped, except synced ones, which would be archived.
  const syncedPaths = new Set(active.map(({ path }) => path));
  const isKnownSkill = (source: string): boolean => syncedPaths.has(pathOf(source));
  async function* find(options?: FindOptions): AsyncIterable<FoundSkill> {
    for await (const found of findSkills(folder, { ...options, isKnownSkill })) {
      yield { ...found, source: pathOf(found.source) };
    }
  }

  const inactive = onServer.filter(({ status }) => status !== "active");
  const earlier = [...inactive, ...active].map(({ name, path, naming }) => ({
    source: path,
    writtenName: naming?.writtenName ?? name,
    plugin: naming?.plugin,
  }));
  const tree = await nameTree(find, { prefix: prefix ?? undefined, exclude, earlier });
  return { ...tree, revision, named: settleClashes(tree, syncedPaths) };
}

/**
 * Refuses all but one of the skills that have the same name, in the tree's `names`. The server
 * cannot, since it gets them in batches. The one that is synced already is the one that stays.
 */
function settleClashes({ names }: NamedTree, syncedPaths: ReadonlySet<string>): Map<string, Named> {
  const syncedFirst = [...names].sort(
    ([a], [b]) => Number(syncedPaths.has(b)) - Number(syncedPaths.has(a)),
  );
  const named = new Map<string, Named>();
  const firstByName = new Map<string, string>();
  for (const [source, skill] of syncedFirst) {
    if ("copyOf" in skill || skill instanceof Problem) continue;
    const first = firstByName.get(skill.name);
    if (first === undefined) {
      firstByName.set(skill.name, source);
      named.set(source, skill);
    } else {
      names.set(source, nameUsedTwice(skill.name, first));
    }
  }
  return named;
}
