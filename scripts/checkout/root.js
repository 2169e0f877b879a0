import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const dist = join(root, "dist");

/**
 * @param {string} path Relative to the repository's root.
 * @returns {any}
 */
export function readJson(path) {
  return JSON.parse(readFileSync(join(root, path), "utf8"));
}

/** @returns {string[]} Each workspace's folder, relative to the root. */
export function workspaces() {
  const folders = Object.keys(readJson("package-lock.json").packages);
  return folders.filter((folder) => folder !== "" && !folder.includes("node_modules"));
}
