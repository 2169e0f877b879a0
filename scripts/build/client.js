import { cpSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { readJson, root } from "../checkout/root.js";
import { writeDeclarations } from "./declarations.js";
import { writeNotices } from "./notices.js";
import { trimLibraries } from "./plugins.js";

const entry = "packages/client/src/index.ts";

/**
 * Builds the SDK as one module for every runtime. Only its `dependencies` stay outside it.
 * @param {string} folder
 * @returns {Promise<string[]>} The files that went in, relative to the root.
 */
export async function buildClient(folder) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: { client: entry },
    outdir: folder,
    bundle: true,
    format: "esm",
    // An import of one of Node's modules then fails the build.
    platform: "browser",
    target: "es2023",
    external: Object.keys(readJson("packages/client/package.json").dependencies),
    plugins: [trimLibraries],
    sourcemap: true,
    metafile: true,
    logLevel: "warning",
  });
  const bundled = Object.keys(metafile.inputs);
  writeDeclarations(entry, join(folder, "types"));
  writeNotices(bundled, folder);
  cpSync(join(root, "LICENSE"), join(folder, "LICENSE"));
  return bundled;
}
