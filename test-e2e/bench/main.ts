import { cpus } from "node:os";

/** Each area is loaded only when it runs. */
const areas: Record<string, () => Promise<void>> = {
  executions: async () => (await import("./executions.ts")).benchExecutions(),
  agents: async () => (await import("./agents.ts")).benchAgents(),
  checks: async () => (await import("./checks.ts")).benchChecks(),
  impact: async () => (await import("./impact.ts")).benchImpact(),
  import: async () => (await import("./import.ts")).benchImport(),
  inbox: async () => (await import("./inbox.ts")).benchInbox(),
  isolation: async () => (await import("./isolation/index.ts")).benchIsolation(),
  learning: async () => (await import("./learning/index.ts")).benchLearning(),
  meaning: async () => (await import("./meaning/index.ts")).benchMeaning(),
  "router-quality": async () => (await import("./meaning/index.ts")).benchRouterQuality(),
  python: async () => (await import("./python.ts")).benchPython(),
  selector: async () => (await import("./selector.ts")).benchSelector(),
  serving: async () => (await import("./serving.ts")).benchServing(),
  teams: async () => (await import("./teams.ts")).benchTeams(),
  versions: async () => (await import("./versions.ts")).benchVersions(),
};

const named = process.argv.slice(2);
if (named.some((name) => !(name in areas))) {
  console.error(`The areas are ${Object.keys(areas).join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const [name, run] of Object.entries(areas)) {
  if (named.length === 0 || named.includes(name)) await run();
}
