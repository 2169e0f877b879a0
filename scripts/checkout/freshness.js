import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installWhatIsMissing } from "./install.js";
import { dist, root, workspaces } from "./root.js";

const stamp = join(dist, ".sources");

/**
 * Installs what is missing, and builds dist unless it was built from these very sources.
 * @param {{ force?: boolean }} [options]
 * @returns {Promise<void>}
 */
export async function ensureBuilt({ force = false } = {}) {
  installWhatIsMissing();
  const sources = digestSources();
  if (!force && existsSync(stamp) && readFileSync(stamp, "utf8") === sources) return;

  console.error("Building...");
  // Imported late, because it needs what was just installed.
  const { buildDist } = await import("../build/dist.js");
  await buildDist();
  writeFileSync(stamp, sources);
}

/** @returns {string} */
function digestSources() {
  const inputs = [
    "package.json",
    "package-lock.json",
    "tsconfig.base.json",
    "scripts/build",
    ...workspaces().flatMap((folder) => [`${folder}/package.json`, `${folder}/src`]),
  ];
  const hash = createHash("sha256");
  for (const path of inputs.flatMap(filesUnder)) {
    if (!path.endsWith(".test.ts")) hash.update(`${path}\0`).update(readFileSync(join(root, path)));
  }
  return hash.digest("hex");
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesUnder(path) {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(join(root, path))
    .sort()
    .flatMap((name) => filesUnder(`${path}/${name}`));
}
