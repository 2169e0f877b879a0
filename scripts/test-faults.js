import { randomInt } from "node:crypto";
import { runTests } from "./checkout/vitest.js";

process.env.FAULT_COUNT ??= "300";
process.env.FAULT_SEED ??= String(randomInt(1_000_000));

runTests({ projects: ["system"], args: ["--reporter=verbose", "faults/faults.test.ts"] });
