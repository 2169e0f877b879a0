import { join } from "node:path";
import { createClient } from "@skillplane/client";
import { expect, onTestFinished, test } from "vitest";
import { folder } from "../support/files.ts";
import { run, startServer } from "../support/processes.ts";
import { FIXTURE_TOKEN as token } from "./fixture.ts";
import { useSources, useTeams } from "./history.ts";

async function serve(args: string[]) {
  const env = { SKILLPLANE_HOME: folder(), SKILLPLANE_ADMIN_TOKEN: token };
  const { url, stop } = await startServer(args, env);
  onTestFinished(stop);
  return { url, client: createClient({ url, token }) };
}

test("sources, renames, scheduled archivals, teams and approvals survive a restore", async () => {
  const file = join(folder(), "backup.jsonl.gz");
  const first = await serve([]);
  await useSources(first.client);
  await useTeams(first.client, first.url);
  await run(["backup", file], { env: { SKILLPLANE_URL: first.url, SKILLPLANE_TOKEN: token } });

  const { client } = await serve(["--restore", file]);

  expect(await client.getSource({ source: "harbour" })).toMatchObject({
    prefix: "sea",
    exclude: ["drafts"],
    skills: [
      { name: "sea-knots", status: "active", naming: { writtenName: "knots" } },
      { name: "knots", status: "retiring" },
    ],
  });
  expect((await client.listScenarios({ name: "sea-knots" })).scenarios).toMatchObject([
    { message: "tie a bowline" },
  ]);
  expect(await client.getSkill({ ref: "contracts" })).toMatchObject({
    ref: "contracts@2",
    team: "legal",
    version: { approval: { approvals: [{ by: "gil" }] } },
  });
  expect((await client.getSkill({ ref: "contracts@3" })).version.approval).toMatchObject({
    rejection: { by: "gil", reason: "Too risky." },
  });
  expect((await client.listWaiting({})).versions).toMatchObject([{ ref: "contracts@4" }]);
  const { entries } = await client.auditSkill({ name: "knots", type: "SkillTriggersPulled" });
  expect(entries).toMatchObject([{ data: { number: 2 } }]);
  await client.setAgent({ agent: "sailor", bindings: ["sea-knots"] });
  await expect
    .poll(async () => (await client.getSkill({ ref: "knots" })).status, { timeout: 10_000 })
    .toBe("archived");
}, 180_000);
