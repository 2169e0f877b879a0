// Every script that installs or builds comes through here.
import "../check-node.cjs";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readJson, root } from "./root.js";
import { run, toStderr } from "./run.js";

/** @typedef {{ version?: string, optional?: boolean, link?: boolean }} LockedPackage */

/** @returns {void} */
export function installWhatIsMissing() {
  /** @type {Record<string, LockedPackage>} */
  const locked = readJson("package-lock.json").packages;
  if (Object.entries(locked).every(([folder, entry]) => isInstalled(folder, entry))) return;

  console.error("Installing dependencies...");
  // An outer npm, as in `npm install --global` or `npm pack --dry-run`, hands its flags down.
  const here = ["--prefix=.", "--global=false", "--dry-run=false", "--include=dev"];
  const quietly = ["--no-audit", "--no-fund", "--loglevel=error"];
  run("npm", ["install", "--no-save", "--ignore-scripts", ...here, ...quietly], {
    ...toStderr,
    shell: process.platform === "win32",
  });
}

/**
 * @param {string} folder
 * @param {LockedPackage} entry
 * @returns {boolean}
 */
function isInstalled(folder, { version, optional, link }) {
  if (optional || !folder.includes("node_modules")) return true;
  const manifest = join(folder, "package.json");
  return existsSync(join(root, manifest)) && (link || readJson(manifest).version === version);
}
