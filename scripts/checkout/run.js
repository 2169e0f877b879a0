import { spawnSync } from "node:child_process";
import { root } from "./root.js";

/**
 * Runs a program in the repository's root. If it fails, this process ends with its status.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {void}
 */
export function run(program, args, options) {
  const { error, status } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** Keeps a step's chatter off stdout, where the command that follows may print JSON. */
export const toStderr = { stdio: [0, 2, 2] };
