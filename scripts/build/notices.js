import { readdirSync, readFileSync, statSync } from "node:fs";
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
    .flatMap((file) => textsAt(join(root, folder, file)));
  return [`${name} ${version} (${license})\n`, ...texts].join("\n");
}

/**
 * @param {string} path A licence, or a folder of them.
 * @returns {string[]}
 */
function textsAt(path) {
  if (!statSync(path).isDirectory()) return [readFileSync(path, "utf8")];
  return readdirSync(path).flatMap((name) => textsAt(join(path, name)));
}
