import { expect } from "vitest";
import { acceptAll, checkOf, should } from "../support/calibration.ts";
import { folder, skillMd } from "../support/files.ts";
import { asks, bike, bread, createSkills, namesOf, tea } from "../support/skills.ts";
import { syncing } from "../support/sync.ts";
import type { Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const SOON = { timeout: 10_000 };
const STEPS =
  "Warm the teapot with a little water. Add one spoon of leaves for each cup, and pour.";
const SOCKS = "Knit woollen socks.";
const PACKAGED = ["how hot should the kettle be for green tea?", "steeping times for black tea"];

const treeWith = (name: string, { summary = tea.summary, more = {} } = {}) =>
  folder({
    [`${name}/SKILL.md`]: skillMd(name, summary, "", STEPS),
    "fix-puncture/SKILL.md": skillMd(bike.name, bike.summary, "", bike.content),
    ...more,
  });
const inSameFolder = (name: string, summary: string) =>
  treeWith(tea.name, { more: { "brew-tea/SKILL.md": skillMd(name, summary) } });
const statusOf = async ({ client }: Tenant, name: string) =>
  (await client.getSkill({ ref: `${name}@latest` })).status;
const messagesOf = async ({ client }: Tenant, name: string) =>
  (await client.listScenarios({ name })).scenarios.map(({ message }) => message).sort();

/** Asks through a new client, which sees what the CLI has synced. */
async function selectedForTea(tenant: Tenant) {
  const runtime = await tenant.clientFor("runtime");
  return namesOf(await runtime.select({ message: asks.tea }));
}

test("a rename with edits carries scenarios, triggers and team over", async ({ tenant }) => {
  const { client } = tenant;
  const { name } = tea;
  const { token } = await client.createToken({ scope: "operator", source: "team", teams: ["it"] });
  const evals = JSON.stringify(PACKAGED.map((query) => ({ query, should_trigger: true })));
  await syncing(tenant, treeWith(name, { more: { "brew-tea/evals/a.json": evals } }));
  const [, dropped] = (await client.listScenarios({ name })).scenarios;
  await client.removeScenario({ name, id: dropped.id });
  await client.addScenarios({ name, scenarios: should([asks.tea]) });
  await client.reviseSkill({ name, job: "job", triggers: { phrases: ["cuppa"] } });
  await client.assignTeam({ name, team: "kitchen" });
  const summary = tea.summary.replace("Brew", "Make");
  const renamed = treeWith("make-tea", {
    more: { "make-tea/SKILL.md": skillMd("make-tea", summary, "", `${STEPS} Serve hot.`) },
  });

  for (const flags of [["--dry-run"], []]) {
    const { skills, code } = await syncing(tenant, renamed, flags, { SKILLPLANE_TOKEN: token });
    expect(code).toBe(0);
    expect(skills.filter(({ status }) => status !== "unchanged")).toMatchObject([
      { name: "make-tea", status: "created", renamedFrom: name },
      { name, status: "archived" },
    ]);
  }

  expect(await client.getSkill({ ref: "make-tea" })).toMatchObject({
    team: "kitchen",
    triggers: { phrases: ["cuppa"] },
  });
  expect(await messagesOf(tenant, "make-tea")).toEqual([PACKAGED[0], asks.tea].sort());
  const again = await client.addScenarios({ name: "make-tea", scenarios: should([asks.tea]) });
  expect(again.added).toBe(0);
  await client.removeScenario({ name: "make-tea", id: again.scenarios[0].id });
  expect(await messagesOf(tenant, "make-tea")).toEqual([PACKAGED[0]]);
});

test("an end user's message is carried over, and can still be erased", async ({ tenant }) => {
  const { client } = tenant;
  await syncing(tenant, treeWith(tea.name));
  const [{ id }] = await acceptAll(client, tea.name, [asks.tea]);

  await syncing(tenant, treeWith("make-tea"));
  expect(await messagesOf(tenant, "make-tea")).toEqual([asks.tea]);

  await client.removeScenario({ name: tea.name, id });
  expect(await messagesOf(tenant, "make-tea")).toEqual([]);
});

test("a dry run judges a renamed skill by the scenarios that it had", async ({ tenant }) => {
  await syncing(tenant, treeWith(tea.name));
  await tenant.client.addScenarios({ name: tea.name, scenarios: should([asks.tea]) });

  const { code, impact } = await syncing(tenant, inSameFolder("knit", SOCKS), ["--dry-run"]);

  expect(code).toBe(1);
  expect(impact.changes.regressions).toMatchObject([{ after: { scenario: { skill: "knit" } } }]);
});

test("a new prefix renames a whole source, and so does going back", async ({ tenant }) => {
  const { client } = tenant;
  const needing = skillMd(bike.name, bike.summary, "depends-on: brew-tea\n");
  const tree = treeWith(tea.name, { more: { "fix-puncture/SKILL.md": needing } });
  await syncing(tenant, tree);

  expect((await syncing(tenant, tree, ["--prefix", "p"])).results).toEqual([
    "archived brew-tea",
    "archived fix-puncture",
    "created p-brew-tea",
    "created p-fix-puncture",
  ]);
  await client.addScenarios({ name: "p-brew-tea", scenarios: should([asks.tea]) });
  await client.reviseSkill({ name: "p-brew-tea", job: "job", triggers: { phrases: ["cuppa"] } });
  await syncing(tenant, tree, ["--no-prefix"]);

  expect(await messagesOf(tenant, tea.name)).toEqual([asks.tea]);
  expect((await client.getSkill({ ref: tea.name })).triggers.phrases).toEqual(["cuppa"]);
  expect((await syncing(tenant, tree)).results).toEqual([
    "unchanged brew-tea",
    "unchanged fix-puncture",
  ]);
});

test("a skill in use stops the sync, or waits until its users have moved", async ({ tenant }) => {
  const { client } = tenant;
  await syncing(tenant, treeWith(tea.name));
  await client.setAgent({ agent: "butler", bindings: [tea.name] });
  await client.createSkill({ ...bread, dependsOn: [tea.name] });
  const renamed = treeWith("make-tea");

  expect(await syncing(tenant, renamed, ["--force"])).toMatchObject({
    written: false,
    skills: [{ error: expect.stringMatching(/"make-tea".*agent "butler".*"bake-sourdough"/) }],
    optionsToPass: ["--on-used wait"],
  });
  expect((await client.listSkills()).skills).toHaveLength(3);

  expect((await syncing(tenant, renamed, ["--on-used", "wait"])).written).toBe(true);
  await client.setAgent({ agent: "butler", bindings: ["make-tea"] });
  expect((await syncing(tenant, renamed)).results).toContain("retiring brew-tea");
  await client.reviseSkill({ name: bread.name, dependsOn: ["make-tea"] });
  await expect.poll(() => statusOf(tenant, tea.name), SOON).toBe("archived");
});

test("--on-used archive goes on at once", async ({ tenant }) => {
  await syncing(tenant, treeWith(tea.name));
  await tenant.client.setAgent({ agent: "butler", bindings: [tea.name] });

  const { results } = await syncing(tenant, treeWith("make-tea"), ["--on-used", "archive"]);

  expect(results).toContain("archived brew-tea");
});

test("at the gate, the former name serves until the new one is released", async ({ tenant }) => {
  const { client } = tenant;
  await createSkills(client, [bread]);
  await syncing(tenant, treeWith(tea.name));
  await client.addScenarios({ name: tea.name, scenarios: should([asks.tea]) });
  await client.setPolicy({ releaseGate: true });

  const harmful = await syncing(tenant, inSameFolder("knit", SOCKS));
  expect(harmful.results).toContain("retiring brew-tea");
  expect(await checkOf(client, "knit")).toMatchObject({ status: "failed", regressions: [{}] });
  expect(await selectedForTea(tenant)).toEqual([tea.name]);

  await syncing(tenant, inSameFolder("make-tea", tea.summary));
  await expect.poll(() => statusOf(tenant, tea.name), SOON).toBe("archived");
  await expect.poll(() => selectedForTea(tenant), SOON).toEqual(["make-tea"]);
  expect(await messagesOf(tenant, "make-tea")).toEqual([asks.tea]);
});

test("a rejected rename leaves the former name serving, and says so at each sync", async ({
  tenant,
}) => {
  const { client } = tenant;
  await syncing(tenant, treeWith(tea.name));
  await client.reviseSkill({ name: tea.name, job: "job", triggers: { phrases: ["cuppa"] } });
  await client.setPolicy({ approvals: 1 });
  await syncing(tenant, treeWith("make-tea"));
  const gil = await tenant.member("gil", []);
  await gil.client.rejectVersion({ name: "make-tea", number: 1, reason: "Keep the name." });

  const { code, results, skills } = await syncing(tenant, treeWith("make-tea"));

  expect(code).toBe(0);
  expect(results).toEqual(["retiring brew-tea", "unchanged fix-puncture", "unchanged make-tea"]);
  expect(skills.find(({ name }) => name === "make-tea")).toMatchObject({
    rejected: { ref: "make-tea@1", by: "gil", reason: "Keep the name." },
    findings: [{ message: expect.stringContaining('gil rejected: "Keep the name."') }],
  });
  expect(await selectedForTea(tenant)).toEqual([tea.name]);

  const changed = await syncing(tenant, treeWith("make-tea", { summary: "Make tea." }));
  expect(changed.results).toContain("versioned make-tea");
  expect((await client.getSkill({ ref: "make-tea@2" })).triggers.phrases).toEqual(["cuppa"]);
});

test("a rename escapes no hold, and drops no label unasked", async ({ tenant }) => {
  const { client } = tenant;
  const { name } = tea;
  const renamed = treeWith("make-tea");
  await syncing(tenant, treeWith(name));
  await client.setLabel({ name, label: "production", version: 1 });
  await client.holdCurrent({ name });

  expect(await syncing(tenant, renamed, ["--on-used", "wait", "--force"])).toMatchObject({
    written: false,
    skills: [{ code: "held" }],
    optionsToPass: [],
  });

  await client.releaseCurrent({ name });
  expect(await syncing(tenant, renamed)).toMatchObject({
    skills: [{ code: "in_use", error: expect.stringContaining('the label "production"') }],
  });
  const { results } = await syncing(tenant, renamed, ["--on-used", "wait"]);
  expect(results).toContain("retiring brew-tea");
  await client.removeLabel({ name, label: "production" });
  await expect.poll(() => statusOf(tenant, name), SOON).toBe("archived");
});

test("a rename that is undone before its approval leaves the skill active", async ({ tenant }) => {
  await syncing(tenant, treeWith(tea.name));
  await tenant.client.setPolicy({ approvals: 1 });
  await syncing(tenant, treeWith("make-tea"));

  expect((await syncing(tenant, treeWith(tea.name))).results).toEqual([
    "archived make-tea",
    "restored brew-tea",
    "unchanged fix-puncture",
  ]);
  expect(await selectedForTea(tenant)).toEqual([tea.name]);
});

test("no source takes the scenarios or the team of a skill that is not its own", async ({
  tenant,
}) => {
  await createSkills(tenant.client, [tea]);
  const files = [{ path: "SKILL.md", data: btoa(skillMd("mine")) }];

  const { skills } = await tenant.client.syncSkills({
    source: "team",
    skills: [{ path: "mine", files, renamedFrom: tea.name }],
  });

  expect(skills).toMatchObject([{ status: "refused", code: "invalid_input" }]);
});
