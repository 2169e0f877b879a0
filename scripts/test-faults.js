import { randomInt } from "node:crypto";
import { ensureBuilt } from "./checkout/freshness.js";
import { run } from "./checkout/run.js";

const env = { FAULT_COUNT: "300", FAULT_SEED: String(randomInt(1_000_000)), ...process.env };
const vitest = ["node_modules/vitest/vitest.mjs", "run", "--project", "standalone"];

run(process.execPath, ["infra/set-up-servers.js"]);
await ensureBuilt();
run(process.execPath, [...vitest, "--reporter", "verbose", "faults/faults.test.ts"], { env });
