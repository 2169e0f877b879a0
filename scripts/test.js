import { ensureBuilt } from "./checkout/freshness.js";
import { installWhatIsMissing } from "./checkout/install.js";
import { run } from "./checkout/run.js";

installWhatIsMissing();
run(process.execPath, ["infra/set-up-servers.js"]);
for (const check of ["lint", "boundaries", "typecheck"]) run("npm", ["run", check]);
await ensureBuilt();
run(process.execPath, ["node_modules/vitest/vitest.mjs", "run", ...process.argv.slice(2)]);
