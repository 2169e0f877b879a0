import { runTests } from "./checkout/vitest.js";

const args = process.argv.slice(2);
const tasks = ["lint", "boundaries", "typecheck"];
const projects = ["integration", "embedded", "real"];

// Turbo caches only the whole run of the unit tests, so those that a filter picks run with the rest.
if (args.length === 0) tasks.push("test:unit");
else projects.push("unit");

runTests({ tasks, projects, args });
