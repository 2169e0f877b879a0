import { spawn } from "node:child_process";
import { constants, setPriority } from "node:os";
import { resolve } from "node:path";
import { encoderSettings } from "@skillplane/encoder";
import { skillTexts } from "@skillplane/selector";
import { readLocalSkills } from "../select/local-skills.ts";
import type { TreeOptions } from "../transfer/tree-options.ts";
import { LOCAL_TENANT, withLocalEncoder } from "./local.ts";

/** Runs `fillCache` in a process that outlives this one, and shares none of its streams. */
export function fillCacheInBackground(
  paths: string[],
  { prefix, exclude = [] }: TreeOptions,
): void {
  const options = [
    ...(prefix ? [`--prefix=${prefix}`] : []),
    ...exclude.map((glob) => `--exclude=${glob}`),
  ];
  const command = [process.argv[1] ?? "", "encoder", "fill", ...paths.map((path) => resolve(path))];
  spawn(process.execPath, [...process.execArgv, ...command, ...options], {
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  })
    // The next prompt tries again.
    .on("error", () => {})
    .unref();
}

/**
 * Stores the vectors of the skills under these paths. It throws at once if another process is
 * filling the cache, or if the cache cannot be written.
 */
export async function fillCache(paths: string[], tree: TreeOptions): Promise<void> {
  const { lockFolder } = await import("@skillplane/event-store/folder-lock");
  const release = await lockFolder(encoderSettings(process.env).cacheFolder);
  try {
    lowerPriority();
    const { skills } = await readLocalSkills(paths, tree);
    const texts = skills.flatMap(skillTexts);
    await withLocalEncoder(({ vectors }) => vectors.get(LOCAL_TENANT, texts), {
      mayDownload: false,
    });
  } finally {
    await release();
  }
}

/** The encoder's process inherits it. */
function lowerPriority(): void {
  try {
    setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // The priority is already lower, and only the superuser may raise it.
  }
}
