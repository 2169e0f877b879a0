import { ensureBuilt } from "./checkout/freshness.js";
import { installWhatIsMissing } from "./checkout/install.js";
import { run } from "./checkout/run.js";

installWhatIsMissing();
run(process.execPath, ["infra/set-up-servers.js"]);
for (const check of ["lint", "boundaries", "typecheck"]) run("npm", ["run", check]);
await ensureBuilt();
// Installing and building the project four times over takes minutes: see `test:install`.
const vitest = ["node_modules/vitest/vitest.mjs", "run", "--project", "!install"];
run(process.execPath, [...vitest, ...process.argv.slice(2)]);
