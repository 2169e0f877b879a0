import { completionOf, type MockModel, startMockModel } from "@skillplane/test-servers";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { checkOf, endOf, LONG_POLL, should } from "../support/calibration.ts";
import { folder, skillMd } from "../support/files.ts";
import { bike, bread, createSkills, namesOf, tea } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";

let model: MockModel;
let system: Awaited<ReturnType<typeof startEmbedded>>;
let tenant: Tenant;

beforeAll(async () => {
  model = await startMockModel();
  system = await startEmbedded({ SKILLPLANE_MODEL_URL: model.url, SKILLPLANE_MODEL: "mock" });
  return () => Promise.all([system.stop(), model.stop()]);
});

beforeEach(async () => {
  model.requests.length = 0;
  model.replies.length = 0;
  tenant = await createTenant(system.address);
});

/** Its messages share words with each other, and none with any skill's summary. */
const draftAbout = (words: string) =>
  completionOf({
    examples: [words, `help with ${words}`, `${words} please`],
    shouldSelect: ["today", "again", "at home"].map((when) => `${words} ${when}`),
    shouldNot: [`the history of ${words.length} kings`],
  });
const [LOAF, CUPPA, WHEEL] = ["crusty levain boule", "rooibos cuppa", "squishy rear wheel"];

const materials = () => model.requests.map(({ body }) => JSON.parse(body.messages[1].content));
const asked = () => materials().map(({ skill }) => skill.name);

test("calibrate --all drafts what is missing, and its versions pass the gate together", async () => {
  const { client, cli } = tenant;
  await createSkills(client);
  const tyre = { name: "fit-tyre", summary: "Fit a bicycle tyre and inner tube.", content: "Fit." };
  await client.createSkill({ ...tyre, triggers: { examples: ["new bicycle tyre"] } });
  await client.addScenarios({ name: tea.name, scenarios: should([`${CUPPA} today`]) });
  await checkOf(client, tyre.name);
  await client.setPolicy({ releaseGate: true });
  await endOf(client, await client.calibrateAll({ optimiser: "built-in" }));
  expect(asked()).toEqual([]);
  model.replies.push({ body: "nonsense" }, draftAbout(CUPPA), draftAbout(WHEEL));

  const { code, json, stderr } = await cli(["calibrate", "--all", "--apply", "--json"]);

  expect(code).toBe(0);
  expect(stderr).toContain("drafting examples for 3 skills, within a budget of 1000000 tokens");
  expect(asked()).toEqual([bread.name, tea.name, bike.name]);
  expect(materials()[2].rivals).toEqual([{ name: tyre.name, summary: tyre.summary }]);
  expect(json).toMatchObject({
    status: "applied",
    drafting: { skills: 3, drafted: 2, failed: 1 },
    result: { outcome: { candidate: { unseen: { total: 8, before: 2, after: 8 } } } },
  });
  const { scenarios } = await client.listScenarios({ name: tea.name });
  expect(scenarios.map(({ modelLabelled }) => modelLabelled)).toEqual([false, true, true, true]);
  expect((await checkOf(client, tea.name)).check).toMatchObject({ passed: 2, failed: 0 });
  const selected = async () => namesOf(await client.select({ message: `a ${WHEEL}` }));
  await expect.poll(selected, LONG_POLL).toEqual([bike.name]);
});

test("no draft is paid for twice, after a spent budget, a cancellation or a crash", async () => {
  const { client } = tenant;
  await createSkills(client);
  model.replies.push(draftAbout(LOAF), "silence", draftAbout(CUPPA), "silence", draftAbout(WHEEL));

  const short = await endOf(client, await client.calibrateAll({ budget: 1400 }));
  expect(short).toMatchObject({ tokens: 500, drafting: { drafted: 1, budget: 1400 } });

  const cancelled = await client.calibrateAll({});
  await expect.poll(asked, LONG_POLL).toHaveLength(2);
  await client.cancelJob({ id: cancelled.id });

  const { id } = await client.calibrateAll({});
  await expect.poll(asked, LONG_POLL).toHaveLength(4);
  expect((await tenant.cli(["job", "show", id])).stdout).toContain(
    "Drafted 2 of 3 skills (1 reused)",
  );
  await system.server().kill();
  await system.restart();

  const job = await endOf(client, { id });
  expect(job).toMatchObject({ status: "proposed", attempts: 2, tokens: 1000 });
  expect(job.result.outcome.candidate.changes).toHaveLength(3);
  expect(asked()).toEqual([bread.name, tea.name, tea.name, bike.name, bike.name]);
}, 120_000);

test("the policy queues one job for an import, which its team applies, and no other", async () => {
  const { client, cli } = tenant;
  await client.createSkill(bread);
  expect((await cli(["policy", "set", "--draft-examples"])).code).toBe(0);
  const fay = await tenant.member("fay", ["finance"]);
  const intern = await tenant.member("intern", ["marketing"]);
  const jobs = async () => (await client.listJobs()).jobs;
  model.replies.push(draftAbout(CUPPA), draftAbout(WHEEL));
  const files = [tea, bike].map(({ name, summary }) => [
    `${name}/SKILL.md`,
    skillMd(name, summary),
  ]);

  await fay.cli(["import", folder(Object.fromEntries(files))]);

  await expect
    .poll(jobs, LONG_POLL)
    .toMatchObject([{ skills: [tea.name, bike.name], status: "proposed" }]);
  const [{ id }] = await jobs();
  await expect(intern.client.applyJob({ id })).rejects.toMatchObject({ status: 403 });
  expect((await fay.client.applyJob({ id })).applied.versions).toHaveLength(2);

  // Skills without examples again, and a replay of the log, must not look like new skills.
  await client.reviseSkill({ name: tea.name, triggers: { examples: [] } });
  await system.server().stop();
  await system.restart();
  await client.createSkill({ name: "last", summary: "Comes last.", content: "Last." });
  await expect
    .poll(jobs, LONG_POLL)
    .toMatchObject([{ skills: ["last"], drafting: { failed: 1 } }, { id }]);
  expect(asked()).toEqual([tea.name, bike.name, "last"]);
}, 120_000);
