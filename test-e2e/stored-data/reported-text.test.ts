import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { acceptAll, checkOf, endOf, should } from "../support/calibration.ts";
import { folder } from "../support/files.ts";
import { createSkills, tea } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";
import { entriesOf } from "./fixture.ts";

const { name } = tea;
const hows = ["powder", "latte", "at home", "properly", "quickly", "without clumps"];
const reported = hows.map((how) => `whisk matcha ${how} for Zebedee`);

/** All that the server keeps of a tenant, as a backup has it: for good, and in rows. */
async function keptOf(tenant: Tenant, ownerToken: string) {
  const file = join(folder(), "backup.gz");
  await tenant.cli(["backup", file], { env: { SKILLPLANE_TOKEN: ownerToken } });
  const own = entriesOf(file).filter(
    (entry) => (entry.metadata ?? entry.values ?? entry).tenant === tenant.name,
  );
  const textOf = (...kinds: string[]) =>
    own
      .filter(({ kind }) => kinds.includes(kind))
      .map((entry) => (entry.kind === "blob" ? atob(entry.base64) : JSON.stringify(entry)))
      .join("\n");
  return { forGood: textOf("event", "blob"), rows: textOf("row") };
}

test("an accepted report's text is in no event or blob, and goes with its scenario", async () => {
  const system = await startEmbedded();
  onTestFinished(system.stop);
  const tenant = await createTenant(system.address);
  const { client } = tenant;
  await createSkills(client);
  const scenarios = await acceptAll(client, name, reported);
  const job = await endOf(client, await client.calibrate({ name }));
  // A run, one of the listed scenarios, a new label, and a check in which their results change.
  const run = await client.startRun({ ref: name });
  const listed = (await client.listScenarios({ name })).scenarios;
  const given = await client.startRun({ ref: name, scenarios: listed });
  await client.addScenarios({ name, scenarios: should([reported[5]], false) });
  await client.reviseSkill({ name, summary: "Prepare green tea powder: matcha, with a whisk." });
  const { check } = await checkOf(client, name);
  const shown = async () =>
    [
      await client.listScenarios({ name }),
      await client.getRun({ id: run.id }),
      await client.getRun({ id: given.id }),
      await client.getImpactCheck({ id: check.id }),
      await client.getJob({ id: job.id }),
    ].map((answer) => JSON.stringify(answer));

  for (const answer of await shown()) expect(answer).toContain(reported[0]);
  const before = await keptOf(tenant, system.address.ownerToken);
  expect(before.forGood).not.toMatch(/zebedee|whisk matcha/i);
  expect(before.rows).toContain(reported[0]);

  expect(await tenant.cli(["report", "erase", name, scenarios[0].id])).toMatchObject({ code: 0 });

  for (const answer of await shown()) {
    expect(answer).not.toContain(reported[0]);
    expect(answer).toContain(reported[1]);
  }
  const { results, total } = await client.getRun({ id: run.id });
  expect(results).toHaveLength(total);
  expect(results[0]).toMatchObject({ name: "[erased]", scenario: { id: scenarios[0].id } });
  expect((await client.startRun({ ref: name })).total).toBe(total - 1);

  for (const { id } of scenarios.slice(1)) await client.removeScenario({ name, id });
  expect(JSON.stringify(await keptOf(tenant, system.address.ownerToken))).not.toMatch(
    /zebedee|whisk matcha/i,
  );
});
