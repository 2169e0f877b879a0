import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ensureBuilt } from "./checkout/freshness.js";
import { dist, root } from "./checkout/root.js";

await ensureBuilt();

// npm moves to the root to run a script, but the user's paths start from where they typed.
process.chdir(process.env.INIT_CWD ?? ".");

// The server runs in this process, which `exec` has made npm's own child, so npm's signals reach
// it. The user's options come last and win.
const command = join(dist, "skillplane.js");
process.argv.splice(1, 1, command, "serve", "--seed", "--data", join(root, ".skillplane"));
await import(pathToFileURL(command).href);
