import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readJson, root } from "../checkout/root.js";

const packageFolder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/**
 * The licences of the packages whose code is in the bundle, which must travel with it.
 * @param {string[]} bundledFiles
 * @returns {string}
 */
export function licenceNotices(bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((file) => packageFolder.exec(file) ?? []));
  return [...folders]
    .sort()
    .map(notice)
    .join(`\n${"-".repeat(80)}\n\n`);
}

/**
 * @param {string} folder
 * @returns {string}
 */
function notice(folder) {
  const { name, version, license } = readJson(join(folder, "package.json"));
  const texts = readdirSync(join(root, folder))
    .filter((file) => /^(?:licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(join(root, folder, file), "utf8"));
  return [`${name} ${version} (${license})\n`, ...texts].join("\n");
}
