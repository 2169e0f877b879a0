import { join } from "node:path";
import { expect } from "vitest";
import {
  checkOf,
  createVictim,
  endOf,
  LONG_POLL,
  punctures,
  routes,
  should,
  thief,
} from "../support/calibration.ts";
import { folder, skillMd } from "../support/files.ts";
import { asks, bike, createSkills, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

const messagesOf = ({ scenarios }) => scenarios.map(({ message }) => message);
const upload = (name: string, files: Record<string, string>) => ({
  folder: name,
  files: Object.entries(files).map(([path, text]) => ({ path, data: btoa(text) })),
});

test("an import brings scenarios, which outlive an update that has none", async ({ tenant }) => {
  const { client } = tenant;
  const name = "knots";
  const evals = {
    "evals/trigger.json": '[{"query":"tie a bowline","should_trigger":true}]',
    "evals/more.csv": "query,should_trigger\r\nknot speed of a ship,FALSE\r\n",
    "evals/broken.jsonl": "{",
  };
  await client.publishSkill(upload(name, { "SKILL.md": skillMd(name), ...evals }));
  const imported = await client.listScenarios({ name });
  expect(messagesOf(imported)).toEqual(["knot speed of a ship", "tie a bowline"]);
  expect(imported.problems).toEqual([expect.stringContaining("evals/broken.jsonl")]);

  await client.removeScenario({ name, id: imported.scenarios[0].id });
  await client.publishSkill({
    ...upload(name, { "SKILL.md": skillMd(name, "New.") }),
    merge: true,
  });
  const relabelled = await client.addScenarios({
    name,
    scenarios: should(["Tie a BOWLINE"], false),
  });

  expect(relabelled.added).toBe(1);
  expect((await client.listScenarios({ name })).scenarios).toEqual(relabelled.scenarios);
});

test("a reported message becomes a scenario only once an operator accepts it", async ({
  tenant,
}) => {
  const { client } = tenant;
  await createSkills(client, [tea]);
  const runtime = await tenant.clientFor("runtime");
  const report = { name: tea.name, message: "Ann Lee wants a cuppa", shouldSelect: true };

  await runtime.reportMessage(report);
  const { id, times } = await runtime.reportMessage(report);
  expect(times).toBe(2);
  expect((await client.listScenarios({ name: tea.name })).scenarios).toEqual([]);
  expect((await tenant.cli(["report", "list"])).stdout).toContain(report.message);

  await client.acceptReport({ id, message: "I want a cuppa" });
  expect(messagesOf(await client.listScenarios({ name: tea.name }))).toEqual(["I want a cuppa"]);
  expect((await client.listReports()).reports).toEqual([]);
});

test("a run says who won instead, and what changed since the baseline", async ({ tenant }) => {
  const { client } = tenant;
  const { name } = bike;
  const lifecycle = async () => (await client.getWorkspace({ name })).lifecycle;
  await createSkills(client);
  expect(await lifecycle()).toBe("Draft");
  const rendering = { kind: "render", variables: {}, expected: "patch the tube" } as const;
  await client.addScenarios({ name, scenarios: [...should(punctures), rendering] });
  expect(await lifecycle()).toBe("Has scenarios");

  const first = await client.startRun({ ref: name }, { idempotencyKey: "once" });
  expect(first).toMatchObject({ version: 1, reported: false, total: 7, failed: 0 });
  expect(await client.startRun({ ref: name }, { idempotencyKey: "once" })).toEqual(first);
  await client.pinBaseline({ name, run: first.id });
  await client.createSkill(thief);
  const second = await client.startRun({ ref: name, kind: "selection" });

  expect(second.catalogueEvent).not.toBe(first.catalogueEvent);
  expect(second.baseline.regressions).toHaveLength(6);
  expect(second.scorer).toMatch(/^words/);
  expect(second.baseline.regressions[0]).toMatchObject({
    before: { outcome: expect.stringMatching(/loaded|offered/), confidence: expect.any(Number) },
    after: { leader: { name: thief.name } },
  });
  expect(await client.getWorkspace({ name })).toMatchObject({
    lifecycle: "Tested",
    latestRun: { id: second.id },
    baseline: { id: first.id },
  });
  expect(await tenant.cli(["test"])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/first place lost to mountain-bike-trail-ride.*6 regressions/s),
  });

  const results = [{ name: "by hand", verdict: "partial", score: 0.5 } as const];
  const reported = await client.reportRun({ name: tea.name, results });
  expect((await client.listRuns({ name: tea.name })).runs).toMatchObject([
    { reported: true, partial: 1, score: 0.5 },
  ]);
  await expect(client.pinBaseline({ name, run: reported.id })).rejects.toMatchObject({
    status: 400,
  });

  await client.bindSkill({ ref: name, to: { kind: "standalone" } });
  expect((await client.listLifecycles({ names: [name, thief.name, "none"] })).skills).toEqual([
    { name, lifecycle: "Bound", scenarios: 7 },
    { name: thief.name, lifecycle: "Draft", scenarios: 0 },
  ]);
});

test("a preview shows what a draft would take, and changes nothing", async ({ tenant }) => {
  const { client } = tenant;
  await createVictim(client);

  const preview = await client.previewDraft({ ...thief, messages: [routes[0], asks.tea] });
  const twin = await client.previewDraft({ ...tea, name: "steep-tea", impact: false });

  expect(preview.messages).toMatchObject([
    { selected: true, outcome: "loaded" },
    { selected: false, outcome: "missed", wonInstead: tea.name, leader: { name: tea.name } },
  ]);
  expect(preview.scorer).toMatch(/^words/);
  expect(preview.impact.regressions).toHaveLength(6);
  expect(twin.overlaps).toMatchObject([{ skills: ["steep-tea", tea.name] }]);
  const unchanged = await client.testSelection({ ref: bike.name, message: punctures[0] });
  expect(unchanged).toMatchObject({ ref: "fix-puncture@1", scorer: preview.scorer });
  expect(unchanged.leader).toBeUndefined();
});

test("a client's run is no baseline for the server's, and compares with a client's", async ({
  tenant,
}) => {
  const { client } = tenant;
  const { name } = tea;
  await createSkills(client);
  const report = (verdict) =>
    client.reportRun({ name, results: [{ name: "by hand", verdict, score: 0 }] });
  await client.pinBaseline({ name, run: (await report("pass")).id });
  const expected = await tenant.cli(["expect", name, "good morning", "--json"]);

  expect(expected.json).toMatchObject({
    verdict: "fail",
    outcome: "missed",
    scorer: expect.stringMatching(/^words/),
  });
  expect((await report("fail")).baseline.regressions).toHaveLength(1);
  expect(await tenant.cli(["test"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Pin again"),
  });
  await tenant.cli(["test", "--pin"]);
  expect(await tenant.cli(["test"])).toMatchObject({
    code: 0,
    stdout: expect.not.stringContaining("Pin again"),
  });
});

test("the gate lets an unrelated skill through, and holds one that takes first place", async ({
  tenant,
}) => {
  const { client } = tenant;
  await createVictim(client);
  await client.setPolicy({ releaseGate: true });

  await client.createSkill({ name: "knit-socks", summary: "Knit woollen socks.", content: "" });
  const unrelated = await checkOf(client, "knit-socks");
  await client.createSkill(thief);

  expect(unrelated).toMatchObject({ status: "passed", regressions: [] });
  expect(unrelated.check.scorer).toMatch(/^words/);
  expect(await tenant.cli(["impact", thief.name])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/first place lost to mountain-bike-trail-ride.*gate holds it/s),
  });
});

test("one check of a bulk import holds its thief alone, until the scenarios allow it", async ({
  tenant,
}) => {
  const { client } = tenant;
  await createVictim(client);
  await checkOf(client, bike.name);
  await client.setPolicy({ releaseGate: true });
  const innocent = Array.from({ length: 40 }, (_, index) => `chore-${index}`);
  const skills = [
    ...innocent.map((name) => upload(name, { "SKILL.md": skillMd(name) })),
    upload(thief.name, { "SKILL.md": skillMd(thief.name, thief.summary) }),
  ];
  const gated = async () =>
    (await client.listSkills()).skills
      .filter(({ version }) => version.gated)
      .map(({ name }) => name);

  await client.importSkills({ skills: skills.slice(0, 39), moreToCome: true });
  await client.reviseSkill({ name: bike.name, content: "An edit in the middle of the import." });
  expect((await checkOf(client, bike.name)).check).toMatchObject({ passed: 1, failed: 0 });
  await client.importSkills({ skills: skills.slice(39) });

  await expect.poll(gated, LONG_POLL).toEqual([thief.name]);
  const { checks } = await client.listImpactChecks();
  expect(checks.filter(({ failed, passed }) => failed && passed)).toMatchObject([{ passed: 40 }]);

  await client.addScenarios({ name: bike.name, scenarios: should(punctures, false) });
  await expect.poll(gated, LONG_POLL).toEqual([]);
});

test("calibrate --apply makes one version that names the job, and rollback undoes it", async ({
  tenant,
}) => {
  const { client } = tenant;
  const { name } = thief;
  await createVictim(client);
  await client.createSkill(thief);
  const rows = routes.map((query) => JSON.stringify({ query, should_trigger: true }));
  const file = join(folder({ "routes.jsonl": rows.join("\n") }), "routes.jsonl");

  const { code, stdout, stderr } = await tenant.cli([
    "calibrate",
    name,
    "--scenarios",
    file,
    "--apply",
  ]);

  expect(code, stdout + stderr).toBe(0);
  expect(stderr).toMatch(/evidence\s+diagnosis\s+candidate\s+evaluation/);
  expect(stdout).toMatch(/\+ counter-example.*PASS BEFORE.*Made mountain-bike-trail-ride@2/s);
  const [job] = (await client.listJobs({ name })).jobs;
  expect((await client.getSkill({ ref: name })).version).toMatchObject({ number: 2, job: job.id });
  expect(await client.getWorkspace({ name })).toMatchObject({
    lifecycle: "Calibrated",
    host: `skill::${name}`,
  });
  expect((await client.listAgents()).agents).toEqual([]);
  await expect(client.applyJob({ id: job.id })).rejects.toMatchObject({ status: 409 });

  await client.rollbackSkill({ name });
  expect((await client.getSkill({ ref: name })).triggers.counterExamples).toEqual([]);
  expect((await client.getWorkspace({ name })).lifecycle).toBe("Has scenarios");
});

test("a candidate from an older version is a 409, and another can be asked for", async ({
  tenant,
}) => {
  const { client } = tenant;
  await createVictim(client);
  await client.createSkill(thief);
  const { id } = await endOf(client, await client.calibrate({ name: thief.name }));
  await client.reviseSkill({ name: thief.name, content: "Edited meanwhile." });

  await expect(client.applyJob({ id })).rejects.toMatchObject({ code: "stale_candidate" });

  await client.reviewJob({ id, decision: "request_changes", notes: "Start from my edit." });
  expect(await endOf(client, { id })).toMatchObject({ status: "proposed", round: 2 });
  await Promise.allSettled([client.applyJob({ id }), client.applyJob({ id })]);
  expect(await client.getSkill({ ref: thief.name })).toMatchObject({
    content: expect.stringContaining("Edited meanwhile."),
    version: { number: 3 },
  });
});

test("all skills are tuned as one candidate, and a job with too little says so", async ({
  tenant,
}) => {
  const { client } = tenant;
  await createVictim(client);
  await client.createSkill(thief);
  await client.addScenarios({ name: thief.name, scenarios: should(routes) });

  const alone = await endOf(client, await client.calibrate({ name: tea.name }));
  const together = await endOf(client, await client.calibrateAll());
  await client.applyJob({ id: together.id });

  expect(alone).toMatchObject({ status: "completed", why: expect.stringContaining("too few") });
  for (const ref of [bike.name, thief.name]) {
    expect(await client.startRun({ ref })).toMatchObject({ failed: 0 });
  }
});

test("test runs a given file without keeping it, and fails on a skill's unreadable one", async ({
  tenant,
}) => {
  await createSkills(tenant.client, [tea, bike]);
  const root = folder({
    "routing.yaml": [
      `- {question: "${asks.tea}", expected_skill: "kitchen:${tea.name}"}`,
      `- {question: "${asks.bike}", expected_skill: null}`,
    ].join("\n"),
    "knots/SKILL.md": skillMd("knots"),
    "knots/evals/cases.csv": "should_trigger\ntrue",
  });

  const given = await tenant.cli(["test", "--scenarios", join(root, "routing.yaml"), "--json"]);

  expect(given).toMatchObject({ code: 1, json: { totals: { scenarios: 2, passed: 1 } } });
  expect(given.json.results).toContainEqual(
    expect.objectContaining({
      verdict: "fail",
      scenario: expect.objectContaining({ skill: bike.name, shouldSelect: false }),
    }),
  );
  expect((await tenant.client.listScenarios({ name: tea.name })).scenarios).toEqual([]);

  await tenant.cli(["import", root]);
  expect(await tenant.cli(["test"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("knots: evals/cases.csv, line 2: there is no query"),
  });
});
