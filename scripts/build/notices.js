import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readJson, root } from "../checkout/root.js";

const packageFolder = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/**
 * Writes the licences of the packages whose code is in a bundle, which must travel with it.
 * @param {string[]} bundledFiles
 * @param {string} folder
 * @returns {void}
 */
export function writeNotices(bundledFiles, folder) {
  const packages = new Set(bundledFiles.flatMap((file) => packageFolder.exec(file) ?? []));
  const notices = [...packages].sort().map(notice);
  writeFileSync(join(folder, "THIRD-PARTY-NOTICES.txt"), notices.join(`\n${"-".repeat(80)}\n\n`));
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
