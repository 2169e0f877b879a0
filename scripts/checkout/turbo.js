import { installWhatIsMissing } from "./install.js";
import { run, toStderr } from "./run.js";

/** The tasks of turbo.json that make dist. */
export const BUILD = ["build:dist", "build:onnx-runtime"];

const env = {
  ...process.env,
  // Turbo has no setting for this in turbo.json.
  TURBO_TELEMETRY_DISABLED: "1",
  // Turbo runs each task through npm, which would ask its registry for a newer npm.
  npm_config_update_notifier: "false",
  // Part of each cache key, since what passed on one Node may fail on another.
  RUNTIME: `${process.version} ${process.platform} ${process.arch}`,
};

/**
 * Runs tasks of turbo.json side by side. One whose inputs are unchanged comes from the cache.
 * @param {string[]} tasksAndOptions
 * @returns {void}
 */
export function runTasks(tasksAndOptions) {
  // Every task is the root's, so Turbo need not list the workspaces.
  turbo(["run", "--filter=//", ...tasksAndOptions]);
}

/**
 * Installs what is missing, and runs Turbo.
 * @param {string[]} args
 * @returns {void}
 */
export function turbo(args) {
  installWhatIsMissing();
  run(process.execPath, ["node_modules/turbo/bin/turbo", ...args], { ...toStderr, env });
}
