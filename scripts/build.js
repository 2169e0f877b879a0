import { BUILD, runTasks } from "./checkout/turbo.js";

// `npm pack` adds --force, since a build from the cache leaves another build's chunks in place.
runTasks([...BUILD, ...process.argv.slice(2)]);
