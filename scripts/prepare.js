// npm runs this after an install in the checkout, before a pack, and in its clone of a git URL.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { readJson, root } from "./checkout/root.js";
import { BUILD, runTasks } from "./checkout/turbo.js";

runTasks(BUILD);
unlinkTemporaryClone();

/**
 * During `npm install --global <git URL>`, npm links the global folder to its temporary clone,
 * unpacks the package through that link, and deletes the clone. A real folder outlasts that.
 * @returns {void}
 */
function unlinkTemporaryClone() {
  const { npm_config_global, npm_config_global_prefix, _PACOTE_NO_PREPARE_ } = process.env;
  if (npm_config_global !== "true" || !npm_config_global_prefix) return;
  // The variable marks npm's inner install, which still needs the link.
  if (_PACOTE_NO_PREPARE_ || !basename(root).startsWith("git-clone")) return;

  const modules = process.platform === "win32" ? "node_modules" : "lib/node_modules";
  const installed = join(npm_config_global_prefix, modules, readJson("package.json").name);
  if (!existsSync(installed) || realpathSync(installed) !== realpathSync(root)) return;
  unlinkSync(installed);
  mkdirSync(installed);
}
