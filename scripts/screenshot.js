import { ensureBuilt } from "./checkout/freshness.js";
import { run } from "./checkout/run.js";

await ensureBuilt();
run("tsx", ["test-e2e/console/screenshot.ts", "docs/playground.png"]);
