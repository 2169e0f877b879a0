import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { readJson, root, workspaces } from "../checkout/root.js";

const importedName = /(?<=\bfrom "|\bimport\(?\s?")[^"\n]+(?=")/g;

/**
 * Writes the declarations that the entry files reach. Workspaces are not published, so imports
 * of them become relative.
 * @param {string[]} entries Source files, relative to the root.
 * @param {string} folder
 * @returns {void}
 */
export function writeDeclarations(entries, folder) {
  const scratch = mkdtempSync(join(tmpdir(), "skillplane-types-"));
  const sources = workspaceExports();
  const emitted = emit(entries, sources, scratch);
  const reached = new Set(entries);

  for (const file of reached) {
    const here = posix.dirname(file);
    const declaration = file.replace(/\.ts$/, ".d.ts");
    const text = readFileSync(join(emitted, declaration), "utf8").replace(importedName, (name) => {
      const target = name.startsWith(".") ? posix.join(here, name) : sources.get(name);
      if (!target) return name;
      reached.add(target.replace(/\.js$/, ".ts"));
      return `./${posix.relative(here, target).replace(/\.ts$/, ".js")}`;
    });
    mkdirSync(dirname(join(folder, declaration)), { recursive: true });
    writeFileSync(join(folder, declaration), text);
  }
  rmSync(scratch, { recursive: true });
}

/** @returns {Map<string, string>} The source file behind each name, such as `@skillplane/bus`. */
function workspaceExports() {
  const sources = new Map();
  for (const folder of workspaces()) {
    const { name, exports = {} } = readJson(`${folder}/package.json`);
    for (const [subpath, file] of Object.entries(exports)) {
      if (typeof file === "string")
        sources.set(posix.join(name, subpath), posix.join(folder, file));
    }
  }
  return sources;
}

/**
 * @param {string[]} entries
 * @param {Map<string, string>} sources
 * @param {string} scratch
 * @returns {string} The folder that holds the declarations, laid out as the repository is.
 */
function emit(entries, sources, scratch) {
  const outDir = join(scratch, "declarations");
  const project = join(scratch, "tsconfig.json");
  const compilerOptions = {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: root,
    outDir,
    typeRoots: [join(root, "node_modules/@types")],
    // What tsc finds through node_modules, it takes for a library and does not emit.
    paths: Object.fromEntries([...sources].map(([name, file]) => [name, [join(root, file)]])),
  };
  const base = join(root, "tsconfig.json");
  const files = entries.map((entry) => join(root, entry));
  const config = { extends: base, compilerOptions, files, include: [] };
  writeFileSync(project, JSON.stringify(config));
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  execFileSync(process.execPath, [tsc, "--project", project], { stdio: [0, 2, 2] });
  return outDir;
}
