import { runTests } from "./checkout/vitest.js";

runTests({ projects: ["real-folders", "system"], args: process.argv.slice(2) });
