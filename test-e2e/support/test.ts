import { test as base, inject } from "vitest";
import { createTenant, type Tenant } from "./tenant.ts";

/** `test`, with a fresh tenant on the project's shared system. */
export const test = base.extend<{ tenant: Tenant }>({
  // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern
  tenant: async ({}, use) => use(await createTenant(inject("system"))),
});
