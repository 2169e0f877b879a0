import { expect, onTestFinished, test } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { startEmbedded, startRealStack } from "../support/systems.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";

const SKILLS = 350;
const notes = (name: string) => `Notes on ${name}.\n`.repeat(200);

async function importThroughCrash(tenant: Tenant, crashAndRestart: () => Promise<void>) {
  const names = Array.from({ length: SKILLS }, (_, index) => `skill-${1000 + index}`);
  const files = names.flatMap((name) => [
    [`${name}/SKILL.md`, skillMd(name)],
    [`${name}/notes.md`, notes(name)],
  ]);
  const tree = folder(Object.fromEntries(files));

  const importing = tenant.cli(["import", tree, "--json", "--retry-for", "110"]);
  await expect
    .poll(() => tenant.client.getSkill({ ref: names[120] }), { interval: 10, timeout: 60_000 })
    .toBeDefined();
  await crashAndRestart();

  const { json, code, stderr } = await importing;
  expect(stderr).toContain("Trying again");
  expect(json.skills.map(({ status, ref }) => `${status} ${ref}`)).toEqual(
    names.map((name) => `created ${name}@1`),
  );
  expect(code).toBe(0);
  for (const name of names) {
    const exported = await tenant.client.exportSkill({ ref: name });
    expect(exported.files.map(({ data }) => atob(data))).toEqual([skillMd(name), notes(name)]);
  }
}

test("embedded: kill -9 during an import loses no acknowledged skill", async () => {
  const system = await startEmbedded();
  onTestFinished(system.stop);

  await importThroughCrash(await createTenant(system.address), async () => {
    await system.server().kill();
    await system.restart();
  });
}, 120_000);

test("PostgreSQL: kill -9 of it and of every service loses no acknowledged skill", async () => {
  const system = await startRealStack();
  onTestFinished(system.stop);

  await importThroughCrash(await createTenant(system.address), async () => {
    const parts = [...Object.values(system.services), system.postgres];
    await Promise.all(parts.map((part) => part.kill()));
    await system.postgres.restart();
    await Promise.all(Object.keys(system.services).map(system.startService));
  });
}, 120_000);
