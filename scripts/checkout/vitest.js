import { run } from "./run.js";
import { BUILD, runTasks } from "./turbo.js";

/**
 * Gets the servers, the build and any other tasks of turbo.json done, and then runs Vitest.
 * @param {{ tasks?: string[], projects: string[], args: string[] }} plan
 * @returns {void}
 */
export function runTests({ tasks = [], projects, args }) {
  run(process.execPath, ["infra/set-up-servers.js"]);
  runTasks([...BUILD, ...tasks, "--continue"]);
  const chosen = projects.map((project) => `--project=${project}`);
  run(process.execPath, ["node_modules/vitest/vitest.mjs", "run", ...chosen, ...args]);
}
