import { expect, inject } from "vitest";
import { test } from "../support/test.ts";

test("doctor finds a sound system sound", async ({ tenant }) => {
  const { ownerToken, natsUrl } = inject("system");

  const { code, json } = await tenant.cli(["doctor", "--no-blobs", "--json"], {
    env: { SKILLPLANE_TOKEN: ownerToken },
  });

  expect(json.checks.filter(({ status }) => status === "failed")).toEqual([]);
  expect(code).toBe(0);
  const details = Object.fromEntries(json.checks.map(({ name, detail }) => [name, detail]));
  expect(details).toMatchObject({
    database: expect.stringContaining("flushed to disk"),
    bus: natsUrl ? "NATS" : "in-process",
    services: expect.stringContaining(natsUrl ? "5 processes" : "one process"),
    jobs: expect.stringContaining(natsUrl ? "no eviction" : "in the database"),
  });
});
