import type { Client } from "@skillplane/client";
import { expect } from "vitest";
import { acceptAll, endOf, should } from "../support/calibration.ts";
import { createSkills, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

const { name } = tea;
const hows = ["powder", "latte", "at home", "properly", "quickly", "without clumps"];
const reported = hows.map((how) => `whisk matcha ${how} for Zebedee`);

async function propose(client: Client) {
  await createSkills(client);
  const scenarios = await acceptAll(client, name, reported);
  return { scenarios, job: await endOf(client, await client.calibrate({ name })) };
}

test("a candidate is erased with a report that it quotes, and can be made anew", async ({
  tenant,
}) => {
  const { client } = tenant;
  const { scenarios, job } = await propose(client);
  const { id } = job;

  await client.removeScenario({ name, id: scenarios[0].id });

  expect(await client.getJob({ id })).toMatchObject({
    result: { erased: true, outcome: { candidate: { changes: [] } } },
    warnings: [expect.stringContaining("erased")],
  });
  await expect(client.applyJob({ id })).rejects.toMatchObject({ code: "stale_candidate" });
  expect((await tenant.cli(["job", "show", id])).stdout).toContain(`job request-changes ${id}`);
  await endOf(client, await client.reviewJob({ id, decision: "request_changes", notes: "Again." }));
  await client.applyJob({ id });
  const version = JSON.stringify(await client.getSkill({ ref: name }));
  expect(version).toContain(reported[1]);
  expect(version).not.toContain(reported[0]);
});

test("a job says that it will keep reported words for good, before it is applied", async ({
  tenant,
}) => {
  const { client } = tenant;
  const { scenarios, job } = await propose(client);

  expect(job.warnings).toEqual([expect.stringMatching(/6 accepted reports.*for good/)]);
  expect(job.result.reports.toSorted()).toEqual(scenarios.map(({ id }) => id).toSorted());
  expect(await tenant.cli(["job", "apply", job.id])).toMatchObject({
    stderr: expect.stringContaining(job.warnings[0]),
    stdout: expect.stringContaining("Made brew-tea@2"),
  });
});

test("a job that copies no report has no such warning", async ({ tenant: { client } }) => {
  await createSkills(client);
  await client.addScenarios({ name, scenarios: should(reported) });
  await acceptAll(client, "fix-puncture", ["my bicycle tyre has a puncture"]);

  const job = await endOf(client, await client.calibrate({ name }));

  expect(job).toMatchObject({ status: "proposed", warnings: [] });
  expect(job.result.reports).toBeUndefined();
});
