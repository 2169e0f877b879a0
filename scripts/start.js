import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { dist, root } from "./checkout/root.js";
import { BUILD, runTasks } from "./checkout/turbo.js";

const PARENT_CHECK_MS = 100;

// npm passes a signal to the shell that runs this script. Some shells, such as Debian's, end at
// SIGTERM without passing it on, so the end of the parent counts as that signal.
const parent = process.ppid;
const parentCheck = setInterval(() => {
  if (process.ppid === parent) return;
  clearInterval(parentCheck);
  process.kill(process.pid, "SIGTERM");
}, PARENT_CHECK_MS).unref();

runTasks(BUILD);

// npm moves to the root to run a script, but the user's paths start from where they typed.
process.chdir(process.env.INIT_CWD ?? ".");

// The server runs in this process. The user's options come last and win.
const command = join(dist, "skillplane.js");
process.argv.splice(1, 1, command, "serve", "--seed", "--data", join(root, ".skillplane"));
await import(pathToFileURL(command).href);
