import { runTests } from "./checkout/vitest.js";

runTests({ projects: ["system"], args: process.argv.slice(2) });
