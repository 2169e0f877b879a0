import { createReadStream } from "node:fs";
import { join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import {
  findTreeFiles,
  isAmbiguous,
  isInUnreadFormat,
  isMisplaced,
  isScenarioFile,
  mayBeMisplaced,
  type SkillFile,
} from "@skillplane/skill-format";
import { skillsByFolder, type Tree } from "./tree-tests.ts";

/** Only a file's start is read: that shows its keys, and a data file may be huge. */
const SNIFF_BYTES = 1024 * 1024;

interface MaybeTest extends Pick<SkillFile, "path" | "bytes"> {
  /** Where `path` starts. */
  folder: string;
  skill?: string;
}

export function mayHoldTests(path: string): boolean {
  return isScenarioFile({ path }) || isInUnreadFormat(path) || mayBeMisplaced(path);
}

/**
 * A warning for each file that looks like trigger tests and is not run. If the tree has tests that
 * run, files in other formats are passed over, since they most likely describe those tests.
 */
export async function unreadTestsIn(
  tree: Tree,
  { isUntested, given }: { isUntested: boolean; given: string | undefined },
): Promise<string[]> {
  const candidates = await candidatesIn(tree, isUntested ? mayHoldTests : mayBeMisplaced);
  return candidates.flatMap((file) => {
    const path = join(file.folder, file.path);
    if (given !== undefined && resolve(given) === resolve(path)) return [];
    const reason = whyUnread(file);
    if (reason === undefined) return [];
    return `${path} looks like trigger tests, ${reason}.`;
  });
}

function whyUnread(file: MaybeTest): string | undefined {
  if (isInUnreadFormat(file.path, file.skill)) {
    return "in a format that is not read. Write them as JSON, YAML or CSV";
  }
  if (isMisplaced(file)) {
    return "in a place that is not read. Move it into evals/, or give it with --scenarios";
  }
  if (isAmbiguous(file)) {
    return 'but may test output. Put "trigger" in its name to run it, or move it out of evals/';
  }
  return undefined;
}

async function candidatesIn(tree: Tree, isWanted: (path: string) => boolean): Promise<MaybeTest[]> {
  const candidates: MaybeTest[] = [...tree.folders].flatMap(([skill, { path: folder, files }]) =>
    files.filter(({ path }) => isWanted(path)).map((file) => ({ ...file, folder, skill })),
  );
  const outside = await findTreeFiles(tree.path, [...skillsByFolder(tree).keys()], { isWanted });
  for (const { folder: within, path } of outside) {
    const folder = join(tree.path, within);
    const start = createReadStream(join(folder, path), { end: SNIFF_BYTES });
    candidates.push({ folder, path, bytes: await buffer(start).catch(() => new Uint8Array()) });
  }
  return candidates;
}
