import { createClient } from "@skillplane/client";
import { beforeAll, expect, test } from "vitest";
import type { Server } from "../support/processes.ts";
import { asks, bread, createSkills, namesOf, tea } from "../support/skills.ts";
import { watchSession } from "../support/socket.ts";
import { startRealStack } from "../support/systems.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";

let system: Awaited<ReturnType<typeof startRealStack>>;
let tenant: Tenant;
let second: Server;

beforeAll(async () => {
  system = await startRealStack();
  tenant = await createTenant(system.address);
  await createSkills(tenant.client);
  await tenant.client.reviseSkill({ name: tea.name, summary: `${tea.summary} Also matcha.` });
  // Started late, so that its index is built afresh while the first one's was updated in place.
  second = await system.startProcess("selection,gateway");
  return system.stop;
});

test("replicas give the same reply at the same position", async () => {
  const replies = new Set<string>();
  for (let turn = 0; turn < 24; turn++) {
    replies.add(JSON.stringify(await tenant.client.select({ message: asks.tea })));
  }

  expect(replies.size).toBe(1);
});

test("a socket on one gateway sees a toggle made through another", async () => {
  const area = await watchSession(second.url, tenant.token, "shared");
  await area.sees(bread.name, "available");

  await tenant.client.enableSkill({ session: "shared", name: bread.name });

  await area.sees(bread.name, "enabled");
});

test("selection answers while the database is down, and warns of the session", async () => {
  await system.postgres.kill();

  const alone = await tenant.client.select({ message: asks.tea });
  const inSession = await tenant.client.select({ message: asks.tea, session: "s" });

  expect(namesOf(alone)).toEqual([tea.name]);
  expect(namesOf(inSession)).toEqual([tea.name]);
  expect(inSession.warnings).toContainEqual(expect.stringContaining("session could not be read"));
  await expect(tenant.client.listSkills()).rejects.toMatchObject({ status: 503 });

  await system.postgres.restart();
  await expect
    .poll(async () => (await tenant.client.listSkills()).skills, { timeout: 20_000 })
    .toHaveLength(3);
});

test("a turn goes on without skills when Skillplane does not answer in time", async () => {
  const { child } = system.services.gateway;
  const client = createClient(tenant);

  child.kill("SIGSTOP");
  const reply = await client.selectForTurn({ message: asks.tea }, { timeoutMs: 200 });
  child.kill("SIGCONT");

  expect(reply).toMatchObject({ selected: [], warnings: [expect.stringContaining("200 ms")] });
});

test("stats answer, with the counts of selections, while selection is down", async () => {
  const { client, cli } = await createTenant(system.address);
  await createSkills(client);
  await client.select({ message: asks.tea });
  const selected = { selections: 1, offers: 0 };
  await expect.poll(async () => (await client.listSkillStats()).skills).toMatchObject([selected]);
  const before = await client.listSkillStats();

  await Promise.all([system.services.selection.stop(), second.stop()]);

  await expect(client.select({ message: asks.tea })).rejects.toMatchObject({ status: 503 });
  expect(await client.listSkillStats()).toEqual(before);
  expect((await client.getSkillStats({ name: tea.name })).versions).toMatchObject([selected]);
  expect((await cli(["stats"])).stdout).toMatch(/brew-tea +1 +0 /);
});
