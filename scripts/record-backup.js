import { ensureBuilt } from "./checkout/freshness.js";
import { readJson } from "./checkout/root.js";
import { run } from "./checkout/run.js";

await ensureBuilt();
run("tsx", ["test-e2e/stored-data/record-backup.ts", readJson("package.json").version]);
