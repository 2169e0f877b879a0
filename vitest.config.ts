import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { configDefaults, defineConfig } from "vitest/config";

// A test's name or place decides its project. CONTRIBUTING.md says what belongs where.
const BESIDE_SOURCE = "{packages,services,scripts}/**/*.test.ts";
const END_TO_END = "test-e2e/**/*.test.ts";
const NAMED_INTEGRATION = "{packages,services,scripts,test-e2e}/**/*.integration.test.ts";
const NAMED_SYSTEM = "{packages,services,scripts,test-e2e}/**/*.system.test.ts";
const OFFLINE = "test-e2e/offline/**/*.test.ts";
const FEATURES = "test-e2e/features/**/*.test.ts";
/** Features whose time goes to the command and its files, so the real stack adds little to them. */
const FOLDER_FEATURES = [
  ...["examples", "import-options", "install-skills", "many-repositories", "own-files"],
  ...["pull", "real-skills", "renames", "sync-limits", "sync-preview"],
].map((name) => `test-e2e/features/${name}.test.ts`);
const OVER_NATS = "test-e2e/nats/**/*.test.ts";
const IN_BROWSER = "test-e2e/console/**/*.test.ts";

const globalSetup = "test-e2e/support/shared-system.ts";
const clientSource = fileURLToPath(new URL("packages/client/src/index.ts", import.meta.url));
const aiSource = fileURLToPath(new URL("packages/client/src/ai/index.ts", import.meta.url));

export default defineConfig({
  resolve: { alias: { "@skillplane/client/ai": aiSource, "@skillplane/client": clientSource } },
  test: {
    // Tests mostly wait on servers, so every core gets a worker; memory sets the upper bound.
    maxWorkers: Math.min(availableParallelism(), 4),
    // A fresh process for each file would load the contracts and their libraries again and again.
    isolate: false,
    setupFiles: "test-e2e/support/leak-check.ts",
    // Tests that need the real model ask for it.
    env: { SKILLPLANE_ENCODER: "off" },
    unstubEnvs: true,
    expect: { poll: { timeout: 10_000 } },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    exclude: configDefaults.exclude,
    projects: [
      { name: "unit", include: [BESIDE_SOURCE], exclude: [NAMED_INTEGRATION, NAMED_SYSTEM] },
      { name: "integration", include: [NAMED_INTEGRATION, OFFLINE] },
      // The feature tests run twice: on one embedded process, and on the real stack.
      { name: "embedded", include: [FEATURES, IN_BROWSER], globalSetup },
      { name: "real", include: [FEATURES, OVER_NATS], exclude: FOLDER_FEATURES, globalSetup },
      { name: "real-folders", include: FOLDER_FEATURES, globalSetup },
      {
        name: "system",
        include: [NAMED_SYSTEM, END_TO_END],
        exclude: [NAMED_INTEGRATION, OFFLINE, FEATURES, OVER_NATS, IN_BROWSER],
      },
    ].map((test) => ({ extends: true, test })),
  },
});
