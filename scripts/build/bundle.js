import { build } from "esbuild";
import { readJson, root } from "../checkout/root.js";
import { relocateBinding, trimLibraries } from "./plugins.js";

// Bundled CommonJS packages, such as pg, still call `require` for Node's own modules.
const defineRequire = `import { createRequire as __createRequire } from "node:module";
const require = __createRequire(import.meta.url);`;

/**
 * @param {string} folder
 * @returns {Promise<string[]>} The files that went in, relative to the root.
 */
export async function bundle(folder) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: {
      skillplane: "packages/cli/src/main.ts",
      "calibration-worker": "services/calibration/src/worker/worker.ts",
      "offload-worker": "packages/service-kit/src/offload/worker.ts",
      "json-tasks": "packages/service-kit/src/json/tasks.ts",
      "gateway-tasks": "services/gateway/src/offload/tasks.ts",
      "registry-tasks": "services/registry/src/offload/tasks.ts",
      "packaging-tasks": "services/packaging/src/offload/tasks.ts",
      "selection-tasks": "services/selection/src/offload/tasks.ts",
      "calibration-tasks": "services/calibration/src/offload/tasks.ts",
      "encoder-child": "packages/encoder/src/process/child.ts",
      "pglite-worker": "packages/event-store/src/embedded/pglite-worker.js",
    },
    outdir: folder,
    // No subfolder: chunks find the worker and the skills beside their own `import.meta.url`.
    chunkNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    external: [
      // Loads WebAssembly and data files from its own folder.
      "@electric-sql/pglite",
      // BullMQ asks for it only when it is handed such a client.
      "@valkey/valkey-glide",
      // unzipper asks for it only to open archives on S3.
      "@aws-sdk/client-s3",
    ],
    // Its main file is UMD, whose calls to `require` a bundler cannot follow.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    plugins: [relocateBinding, trimLibraries],
    define: { SKILLPLANE_VERSION: JSON.stringify(readJson("package.json").version) },
    // Each thread keeps its source text in memory, and libraries' comments are much of that.
    minifyWhitespace: true,
    // Node prints an uncaught error's source line, which would otherwise be a whole chunk.
    lineLimit: 120,
    sourcemap: true,
    // A stack needs only the names and the lines.
    sourcesContent: false,
    banner: { js: defineRequire },
    metafile: true,
    logLevel: "warning",
  });
  return Object.keys(metafile.inputs);
}
