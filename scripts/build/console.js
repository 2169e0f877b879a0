import { join, relative } from "node:path";
import { build } from "vite";
import { root } from "../checkout/root.js";

/**
 * @param {string} folder
 * @returns {Promise<string[]>} The files that went in, relative to the root.
 */
export async function buildConsole(folder) {
  const built = await build({
    configFile: false,
    root: join(root, "packages/console/src"),
    logLevel: "warn",
    resolve: { tsconfigPaths: true },
    // Under a test runner NODE_ENV is "test", which would bundle React's development build.
    define: { "process.env.NODE_ENV": '"production"' },
    oxc: { jsx: { development: false } },
    build: {
      outDir: folder,
      emptyOutDir: true,
      // The first browsers with light-dark(), which the theme uses and which cannot be lowered.
      cssTarget: ["chrome123", "firefox120", "safari17.5"],
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 1536,
      rolldownOptions: {
        // Reads only the icons and components that are imported, of some two thousand.
        experimental: { lazyBarrel: true },
        // "use client" means something only to a framework that renders on a server.
        checks: { moduleLevelDirective: false, pluginTimings: false },
      },
    },
  });
  const outputs = [built].flat().flatMap((result) => ("output" in result ? result.output : []));
  const modules = outputs.flatMap((output) => (output.type === "chunk" ? output.moduleIds : []));
  return modules.filter((id) => !id.startsWith("\0")).map((id) => relative(root, id));
}
