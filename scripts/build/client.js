import { cpSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { readJson, root } from "../checkout/root.js";
import { writeDeclarations } from "./declarations.js";
import { writeNotices } from "./notices.js";
import { trimLibraries } from "./plugins.js";

const entry = "packages/client/src/index.ts";
const aiEntry = "packages/client/src/ai/index.ts";

/**
 * Has the AI SDK's middleware import the SDK's own bundle. A second copy of `Problem` would not
 * recognise the client's refusals.
 * @type {import("esbuild").Plugin}
 */
const shareClient = {
  name: "share-client",
  setup(build) {
    build.onResolve({ filter: /^\.\.\/index\.ts$/ }, ({ resolveDir, path }) =>
      join(resolveDir, path) === join(root, entry) ? { path: "./client.js", external: true } : null,
    );
  },
};

/**
 * Builds the SDK as one module for every runtime, and the AI SDK's middleware as another.
 * Only its dependencies and peers stay outside it.
 * @param {string} folder
 * @returns {Promise<string[]>} The files that went in, relative to the root.
 */
export async function buildClient(folder) {
  const { dependencies, peerDependencies } = readJson("packages/client/package.json");
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: { client: entry, ai: aiEntry },
    outdir: folder,
    bundle: true,
    format: "esm",
    // An import of one of Node's modules then fails the build.
    platform: "browser",
    target: "es2023",
    external: Object.keys({ ...dependencies, ...peerDependencies }),
    plugins: [shareClient, trimLibraries],
    sourcemap: true,
    metafile: true,
    logLevel: "warning",
  });
  const bundled = Object.keys(metafile.inputs);
  writeDeclarations([entry, aiEntry], join(folder, "types"));
  writeNotices(bundled, folder);
  cpSync(join(root, "LICENSE"), join(folder, "LICENSE"));
  return bundled;
}
