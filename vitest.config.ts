import { availableParallelism } from "node:os";
import { configDefaults, defineConfig } from "vitest/config";

const FEATURES = "test-e2e/features/**/*.test.ts";
const OVER_NATS = "test-e2e/nats/**/*.test.ts";
const IN_BROWSER = "test-e2e/console/**/*.test.ts";
const INSTALL = "test-e2e/install.test.ts";
const globalSetup = "test-e2e/support/shared-system.ts";

export default defineConfig({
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
    projects: [
      {
        extends: true,
        test: {
          name: "standalone",
          include: ["{packages,services,scripts,test-e2e}/**/*.test.ts"],
          exclude: [...configDefaults.exclude, FEATURES, OVER_NATS, IN_BROWSER, INSTALL],
        },
      },
      // The feature tests run twice: on one embedded process, and on the real stack.
      { extends: true, test: { name: "embedded", include: [FEATURES, IN_BROWSER], globalSetup } },
      { extends: true, test: { name: "real", include: [FEATURES, OVER_NATS], globalSetup } },
      { extends: true, test: { name: "install", include: [INSTALL] } },
    ],
  },
});
