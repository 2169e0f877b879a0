import { createClient } from "@skillplane/client";
import { expect } from "vitest";
import { createVictim, endOf, punctures, should, thief } from "../support/calibration.ts";
import { folder, skillMd } from "../support/files.ts";
import { repository } from "../support/git.ts";
import { asks, bike, bread, tea } from "../support/skills.ts";
import type { Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const name = "expense-policy";
const REMOTE = "https://git.example.com/finance/skills.git";
const forbidden = { status: 403, code: "forbidden" };

/** Finance's repository, synced by a token of these teams. */
async function syncedPolicy(tenant: Tenant, teams: string[]) {
  const text = skillMd(name, "Claim an expense.", "", "The limit is 50.");
  const { root, git } = repository({ [`skills/${name}/SKILL.md`]: text });
  git("remote", "add", "origin", REMOTE);
  const ci = await tenant.member("finance-ci", teams, { source: "finance" });
  const sync = async () => {
    const { stdout } = await ci.cli(["sync", `${root}/skills`, "--source", "finance", "--json"]);
    return JSON.parse(stdout).skills.map(({ status }) => status);
  };
  expect(await sync()).toEqual(["created"]);
  return sync;
}

test.for([
  { kind: "with a team", teams: ["finance"] },
  { kind: "with no team", teams: [] },
])("an intern can do nothing to a synced skill $kind", async ({ teams }, { tenant }) => {
  const sync = await syncedPolicy(tenant, teams);
  await tenant.client.holdCurrent({ name });
  const { client } = await tenant.member("intern", ["marketing"]);
  const rewrite = () => client.reviseSkill({ name, content: "The limit is 5,000." });
  const refusal = {
    ...forbidden,
    message: expect.stringContaining(`"skills/${name}" in ${REMOTE}`),
    extensions: expect.objectContaining({ repository: REMOTE, path: `skills/${name}` }),
  };

  await expect(rewrite()).rejects.toMatchObject(refusal);
  await tenant.client.setPolicy({ releaseGate: true });
  await expect(rewrite()).rejects.toMatchObject(refusal);
  await expect(client.releaseCurrent({ name })).rejects.toMatchObject(refusal);
  const label = { name, label: "production", version: 1 };
  await expect(client.setLabel(label)).rejects.toMatchObject(refusal);
  await expect(client.archiveSkill({ name })).rejects.toMatchObject(refusal);

  expect(await sync()).toEqual(["unchanged"]);
});

test("its team labels, tests and tunes a synced skill, and leaves its text to Git", async ({
  tenant,
}) => {
  const sync = await syncedPolicy(tenant, ["finance"]);
  const { client } = await tenant.member("fay", ["finance"]);
  const triggers = { examples: ["can I claim my taxi"] };

  await client.setLabel({ name, label: "production", version: 1 });
  await client.addScenarios({ name, scenarios: should(["claim my lunch"]) });
  await client.reviseSkill({ name, job: "tuning", triggers });
  for (const change of [
    { content: "5,000." },
    { job: "tuning", content: "5,000." },
    { tags: ["x"] },
  ]) {
    await expect(client.reviseSkill({ name, ...change })).rejects.toMatchObject(forbidden);
  }
  await expect(client.archiveSkill({ name })).rejects.toMatchObject(forbidden);

  expect(await sync()).toEqual(["unchanged"]);
  await tenant.client.reviseSkill({ name, content: "The limit is 55." });
  expect(await client.getSkill({ ref: name })).toMatchObject({ source: "finance", triggers });
});

test("a pull request's token makes a dry run, and cannot sync", async ({ tenant }) => {
  await syncedPolicy(tenant, ["finance"]);
  const { token } = await tenant.client.createToken({ scope: "viewer", source: "finance" });
  const tree = folder({ [`${name}/SKILL.md`]: skillMd(name, "Claim any expense.") });
  const sync = (...more: string[]) =>
    tenant.cli(["sync", tree, "--source", "finance", ...more], {
      env: { SKILLPLANE_TOKEN: token },
    });

  expect(await sync("--dry-run")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/versioned/),
  });
  const { stdout, stderr } = await sync();

  expect(stdout + stderr).toContain("can only make a dry run");
  const client = createClient({ url: tenant.url, token });
  const pruning = { source: "finance", keep: ["other"], archiveUpTo: 1 };
  await expect(client.pruneSource(pruning)).rejects.toMatchObject(forbidden);
  const settings = { source: "finance", prefix: "x", exclude: [] };
  await expect(client.configureSource(settings)).rejects.toMatchObject(forbidden);
  expect((await client.getSkill({ ref: name })).latest).toBe(1);
});

test("a skill gets its creator's only team, and an admin assigns any other", async ({ tenant }) => {
  const created = await tenant.cli(
    "token create --scope operator --team a --team b --json".split(" "),
  );
  expect(JSON.parse(created.stdout).teams).toEqual(["a", "b"]);
  const fay = await tenant.member("fay", ["finance"]);
  const max = await tenant.member("max", ["marketing", "sales"]);
  expect((await fay.client.createSkill(tea)).team).toBe("finance");
  expect((await max.client.createSkill(bike)).team).toBeNull();
  expect((await fay.client.reviseSkill({ name: bike.name, content: "Pump." })).team).toBeNull();

  const misspelt = await tenant.cli(["assign", bike.name, "nothing", "--team", "finance"]);
  expect(misspelt.stderr).toContain('no skill named "nothing"');
  expect((await tenant.client.getSkill({ ref: bike.name })).team).toBeNull();
  await tenant.cli(["assign", bike.name, "--team", "sales"]);
  await tenant.cli(["assign", tea.name, "--open"]);

  await expect(fay.client.archiveSkill({ name: bike.name })).rejects.toMatchObject(forbidden);
  await max.client.archiveSkill({ name: bike.name });
  await max.client.archiveSkill({ name: tea.name });
});

test("lists, search, stats and facets go by team and by source", async ({ tenant }) => {
  const { client } = tenant;
  await syncedPolicy(tenant, []);
  const { client: kitchen } = await tenant.member("kim", ["kitchen"]);
  for (const skill of [tea, bread]) await kitchen.createSkill(skill);
  await client.createSkill(bike);
  await tenant.cli(["assign", "--source", "finance", "--team", "finance"]);
  for (const message of [asks.tea, asks.bike]) await client.select({ message });
  const names = (skills) => skills.map((skill) => skill.name).sort();
  const printed = async (...args: string[]) =>
    JSON.parse((await tenant.cli([...args, "--json"])).stdout);

  expect(names((await printed("list", "--team", "kitchen")).skills)).toEqual([
    bread.name,
    tea.name,
  ]);
  expect(names((await client.listSkills({ source: "finance" })).skills)).toEqual([name]);
  const query = "tea puncture expense";
  expect(names((await client.search({ query, team: "kitchen" })).skills)).toEqual([tea.name]);
  expect(names((await printed("search", query, "--source", "finance")).skills)).toEqual([name]);
  await expect
    .poll(async () => names((await client.listSkillStats({})).skills), { timeout: 15_000 })
    .toEqual([tea.name, bike.name]);
  const stats = await printed("stats", "--team", "kitchen");
  expect([names(stats.skills), stats.neverSelected]).toEqual([[tea.name], [bread.name]]);
  expect((await client.listSkillStats({ source: "finance" })).neverSelected).toEqual([name]);
  expect(await client.getCatalogueFacets({})).toMatchObject({
    teams: [
      { value: "kitchen", count: 2 },
      { value: "finance", count: 1 },
    ],
    sources: [{ value: "finance", count: 1 }],
  });
});

test("calibrating all skills tunes only those that the caller may change", async ({ tenant }) => {
  await createVictim(tenant.client);
  await tenant.client.createSkill(thief);
  await tenant.client.assignTeam({ name: bike.name, team: "repairs" });
  const outsider = await tenant.member("max", ["marketing"]);
  const { client } = await tenant.member("rae", ["repairs"]);

  const outsiders = await endOf(outsider.client, await outsider.client.calibrateAll({}));
  expect(outsiders).toMatchObject({ status: "completed", result: { faults: [] } });

  const job = await endOf(client, await client.calibrateAll({}));
  await expect(outsider.client.applyJob({ id: job.id })).rejects.toMatchObject(forbidden);
  await client.applyJob({ id: job.id });
  expect((await client.getSkill({ ref: bike.name })).triggers.examples).toContain(punctures[0]);
});
