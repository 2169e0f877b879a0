import { expect } from "vitest";
import { aTime, caliber, idOf, refusal } from "../support/caliber.ts";
import { createVictim, LONG_POLL, routes, should, thief } from "../support/calibration.ts";
import { asks, bike, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

const results = [
  {
    name: "a",
    verdict: "pass",
    score: 1,
    input: { q: 1 },
    output: [2],
    error: "slow",
    duration_ms: 5,
    reasoning: "ok",
  },
  { name: "b", verdict: "partial", score: 0.5 },
  { name: "c", verdict: "fail", score: 0 },
];
const briefRun = {
  test_run_id: idOf("SKR"),
  kind: "scenario",
  test_set_size: 3,
  passed_count: 1,
  failed_count: 1,
  partial_count: 1,
  overall_score: 0.5,
  created_at: aTime,
};

test("renders and tests a selection, and stores no run", async ({ tenant }) => {
  const api = caliber(tenant);
  const content = "{{ who }} steeps {{n}} cups{{none}} 🍵";
  const { id, path } = await api.create({ content });
  const select = (body: object) => api.post(`${path}/test-selection`, body);

  expect(
    await api.post(`${path}/test-render`, { variables: { n: 2, none: null }, more: 1 }),
  ).toEqual({
    status: 200,
    data: {
      skill_id: id,
      skill_name: tea.name,
      rendered_content: "{{ who }} steeps 2 cups 🍵",
      original_content: content,
      detected_variables: ["who", "n", "none"],
      unresolved_variables: ["who"],
      variables_applied: { n: "2", none: "" },
      summary: tea.summary,
      word_count: 7,
      char_count: 25,
    },
  });
  expect((await api.post(`${path}/test-render`)).data.rendered_content).toBe(content);
  expect(await select({ user_message: asks.tea, more: 1 })).toEqual({
    status: 200,
    data: {
      skill_id: id,
      skill_name: tea.name,
      is_selected: true,
      selection_score: expect.any(Number),
      selection_reason: expect.stringMatching(/^auto:\w/),
      outcome: "loaded",
      confidence: expect.any(Number),
      scorer: expect.stringMatching(/^words/),
    },
  });
  expect((await select({ query: asks.bike })).data).toMatchObject({
    is_selected: false,
    outcome: "missed",
  });
  expect((await select({ query: "help", session_goal: asks.tea })).data.is_selected).toBe(true);
  expect(await select({ query: " " })).toEqual(refusal(400, "user_message"));
  expect((await api.get("/skills/test-runs")).data).toEqual([]);
});

test("stores, lists and reads reported runs", async ({ tenant }) => {
  const api = caliber(tenant);
  const [{ id }, other] = [await api.create(), await api.create(bike)];
  const given = { skill_id: id, skill_version: 1, trace_id: "t", mlflow_run_id: null };
  const report = (body: object) => api.post("/skills/test-runs", { results, ...body });
  const list = async (query: string) => (await api.get(`/skills/test-runs?${query}`)).data;

  const { status, data: run } = await report(given);
  const { data: newer } = await report({ skill_id: other.id, kind: "render" });

  expect(status).toBe(201);
  expect(run).toEqual({
    ...briefRun,
    ...given,
    host_agent_id: null,
    created_by: expect.any(String),
    status: "completed",
    completed_at: aTime,
  });
  const defaults = { input: {}, output: null, error: null, duration_ms: 0, reasoning: "" };
  expect(await api.get(`/skills/test-runs/${run.test_run_id}`)).toEqual({
    status: 200,
    data: { ...run, results: results.map((one) => ({ ...defaults, ...one })) },
  });
  expect(await list("limit=999")).toEqual([newer, run]);
  expect(await list("limit=1")).toEqual([newer]);
  expect(await list("kind=render")).toEqual([newer]);
  expect(await list(`skill_id=${id}`)).toEqual([run]);
  expect(await list("skill_id=SK-00000000")).toEqual([]);
  expect(await api.get("/skills/test-runs?limit=0")).toEqual(refusal(400, "limit"));
  expect(await api.get("/skills/test-runs/SKR-00000000")).toEqual(refusal(404));
  expect(await report({ skill_id: "SK-00000000" })).toEqual(refusal(404));
  expect(await report({ skill_id: id, results: [] })).toMatchObject(refusal(400));
});

test("the workspace follows runs, the baseline and bindings", async ({ tenant }) => {
  const api = caliber(tenant);
  const [{ id, path }, other] = [await api.create(), await api.create(bike)];
  const workspace = async () => (await api.get(`${path}/workspace`)).data;
  const bind = (target: object) => api.post(`${path}/bind`, target);
  expect(await workspace()).toEqual({
    version: 1,
    category: "custom",
    status: "Draft",
    lifecycle: "Draft",
    last_run: null,
    baseline_run_id: null,
    baseline_run: null,
    bound_to: null,
  });

  const { test_run_id } = (await api.post("/skills/test-runs", { skill_id: id, results })).data;
  expect(await api.post(`${other.path}/baseline`, { test_run_id })).toEqual(refusal(400));
  expect(await api.post(`${path}/baseline`, { test_run_id: "SKR-00000000" })).toEqual(refusal(404));
  expect(await api.post(`${path}/baseline`, { test_run_id })).toEqual({
    status: 200,
    data: { baseline_run_id: test_run_id },
  });
  expect(await workspace()).toMatchObject({
    status: "Tested",
    last_run: briefRun,
    baseline_run_id: test_run_id,
    baseline_run: briefRun,
  });

  expect(await bind({ kind: "agent" })).toMatchObject(refusal(400));
  expect(await bind({ kind: "agent", agent_id: "helper" })).toEqual(refusal(404));
  await tenant.client.setAgent({ agent: "helper" });
  for (const bound_to of [
    { kind: "agent", agent_id: "helper" },
    { kind: "workflow_node", workflow_id: "w", node_id: "n" },
    { kind: "standalone" },
  ]) {
    expect(await bind(bound_to)).toEqual({ status: 200, data: { bound_to, status: "Bound" } });
    expect(await workspace()).toMatchObject({ lifecycle: "Bound", bound_to });
  }
  expect((await tenant.client.getAgent({ agent: "helper" })).skillCount).toBe(1);
});

test("a job is queued, reviewed, sent back and applied", { timeout: 120_000 }, async ({
  tenant,
}) => {
  const api = caliber(tenant);
  await createVictim(tenant.client);
  await api.create(thief);
  await tenant.client.addScenarios({ name: thief.name, scenarios: should(routes) });
  const { skill_id } = (await api.get("/skills")).data.find(({ name }) => name === bike.name);
  const calibrate = (body?: object) => api.post(`/skills/${skill_id}/calibrate`, body);
  const agent_id = `skill::${bike.name}`;
  const candidateOf = async (path: string) => {
    await expect.poll(async () => (await api.get(path)).data.current_stage, LONG_POLL).toBe("done");
    return (await api.get(path)).data;
  };

  const queued = await calibrate({ notes: "It misses punctures.", eval_dataset_version: 2 });
  const { item, job } = queued.data;
  expect(queued.status).toBe(201);
  expect(item).toMatchObject({
    item_id: idOf("FB"),
    agent_id,
    category: "skill_calibration",
    free_text: "It misses punctures.",
    artifact_ref: bike.name,
    status: "verified",
  });
  expect(job).toEqual({
    job_id: idOf("RFN"),
    agent_id,
    primary_item_id: item.item_id,
    artifact_type: "skill",
    skill_name: bike.name,
    optimizer_type: "SkillMetaPrompt",
    status: "queued",
    current_stage: "triage",
    attempt_count: 0,
    error_message: null,
    total_tokens: 0,
    cost_usd: 0,
    diagnosis: null,
    candidate: null,
    eval_results: null,
    workflow_id: null,
    mlflow_run_id: null,
    bundle_targets: [],
    bundle_expansion_count: 0,
    applied_by: null,
    applied_version: null,
    created_at: aTime,
    updated_at: aTime,
  });

  const path = `/jobs/${job.job_id}`;
  const ready = await candidateOf(path);
  expect(ready).toMatchObject({
    status: "candidate_ready",
    diagnosis: { faults: [{ skill: bike.name }] },
    candidate: { content: bike.content, rationale: expect.stringContaining("unseen") },
    eval_results: { losses: [] },
  });

  const other = await candidateOf(`/jobs/${(await calibrate()).data.job.job_id}`);
  const list = async (query: string) => (await api.get(`/jobs?${query}`)).data;
  expect(await list(`status=candidate_ready&stage=done&agent_id=${agent_id}`)).toEqual([
    other,
    ready,
  ]);
  expect(await list("offset=1&limit=1")).toEqual([ready]);
  for (const query of ["status=queued", "stage=eval", "agent_id=x", "workflow_id=x"]) {
    expect(await list(query)).toEqual([]);
  }

  const noGo = { decision: "no_go", rationale: "Not this one." };
  expect((await api.post(`/jobs/${other.job_id}/quality-reviews`, noGo)).status).toBe(201);
  expect((await api.get(`/jobs/${other.job_id}`)).data.status).toBe("rejected");

  expect(await api.post(`${path}/request-changes`, {})).toMatchObject(refusal(400));
  expect(await api.post(`${path}/request-changes`, { notes: "Again." })).toMatchObject({
    status: 200,
    data: { job: { status: "running", current_stage: "candidate" } },
  });
  await candidateOf(path);

  const go = { decision: "go", rationale: "It reads well." };
  expect(await api.post(`${path}/quality-reviews`, { ...go, rationale: "ok" })).toMatchObject(
    refusal(400),
  );
  expect(await api.post(`${path}/quality-reviews`, go)).toEqual({
    status: 201,
    data: {
      ...go,
      review_id: expect.any(String),
      job_id: job.job_id,
      decided_by: expect.any(String),
    },
  });
  expect(await api.post(`${path}/apply`)).toEqual({
    status: 200,
    data: {
      job_id: job.job_id,
      status: "applied",
      promotion: {
        artifact_ref: bike.name,
        rotated_at: aTime,
        details: { versions: [{ name: bike.name, number: 2 }] },
      },
    },
  });
  expect((await api.get(path)).data).toMatchObject({
    applied_by: expect.any(String),
    applied_version: 2,
  });
  expect((await api.get(`/skills/${skill_id}/workspace`)).data.status).toBe("Calibrated");

  expect(await api.post(`${path}/apply`)).toEqual(refusal(409));
  expect(await api.post(`${path}/request-changes`, { notes: "Late." })).toEqual(refusal(409));
  expect(await api.post(`${path}/quality-reviews`, go)).toEqual(refusal(409));
  expect(await api.get("/jobs/RFN-00000000")).toEqual(refusal(404));
});
