import { type Client, createClient } from "@skillplane/client";
import { freePort } from "@skillplane/test-servers";
import { expect, vi } from "vitest";
import { asks, bike, createSkills, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

const TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
const traceparent = `00-${TRACE}-00f067aa0ba902b7-01`;
const ref = tea.name;

function publishWithContract(client: Client) {
  const files = {
    "SKILL.md": "---\nname: plan\ndescription: Draft a plan.\nallowed-tools: read\n---\nPlan it.",
    "agents/skillplane.yaml": JSON.stringify({
      contract: { input: { goal: "string" }, output: { summary: "string" } },
      validation: ["schema", "policy", "tone"],
    }),
  };
  return client.publishSkill({
    files: Object.entries(files).map(([path, text]) => ({ path, data: btoa(text) })),
  });
}

const idsOf = async (client: Client, filter: Parameters<Client["listExecutions"]>[0]) =>
  (await client.listExecutions(filter)).executions.map(({ executionId }) => executionId);

test("inputs are checked before a run, and its outcome after", async ({ tenant }) => {
  const { client } = tenant;
  await publishWithContract(client);
  await client.setPolicy({ denyTools: ["shell"] });
  const [run, onRecorded] = [vi.fn(), vi.fn()];

  await expect(client.execute("plan", { goal: 1 }, run)).rejects.toThrow(
    "inputs/goal must be string",
  );
  const result = await client.execute(
    "plan",
    { goal: "move" },
    (skill) => {
      skill.toolCalls.push({ name: "shell" });
      return { summary: skill.content.length };
    },
    { onRecorded },
  );

  expect(run).not.toHaveBeenCalled();
  expect(result.summary).toBeGreaterThan(0);
  const [[{ executionId, validation }]] = onRecorded.mock.calls;
  expect(await idsOf(client, {})).toEqual([executionId]);
  expect(validation.rules).toEqual([
    { rule: "schema", status: "failed" },
    { rule: "policy", status: "failed" },
    { rule: "tone", status: "not_evaluated" },
    { rule: "tools", status: "failed" },
  ]);
  expect((await client.getExecutionPayloads({ executionId })).finish?.violations).toContainEqual({
    rule: "schema",
    message: "outputs/summary must be string",
  });
});

test("repeats are harmless, also when they race", async ({ tenant: { client } }) => {
  await createSkills(client);
  const executionId = "run-1";
  const thrice = <T>(call: () => Promise<T>) => Promise.all([call(), call(), call()]);

  const starts = await thrice(() => client.startExecution({ ref, executionId }));
  const [finished] = await thrice(() => client.finishExecution({ executionId, outputs: 1 }));
  const keyed = await thrice(() => client.startExecution({ ref }, { idempotencyKey: "once" }));

  expect(starts).toEqual([starts[0], starts[0], starts[0]]);
  expect(keyed).toEqual([keyed[0], keyed[0], keyed[0]]);
  expect(await client.finishExecution({ executionId, error: { message: "x" } })).toEqual(finished);
  await expect(client.startExecution({ ref: bike.name, executionId })).rejects.toMatchObject({
    status: 422,
  });
  expect((await client.getSkillStats({ name: ref })).versions).toMatchObject([
    { executions: 2, succeeded: 1, running: 1 },
  ]);
});

test("executions are found by each of their ids, and by time", async ({ tenant: { client } }) => {
  await createSkills(client);
  await client.reviseSkill({ name: ref, content: "Use a kettle." });
  const ids = { agent: "Support Bot", parentExecutionId: "turn-9", session: "chat" };
  const { results } = await client.recordExecutions({
    reports: [
      {
        kind: "start",
        executionId: "a",
        ref: `${ref}@1`,
        startedAt: "2020-01-01T00:00:00Z",
        traceparent,
        ...ids,
      },
      { kind: "finish", executionId: "a", artifacts: [{ id: "menu" }] },
      { kind: "finish", executionId: "missing" },
      { kind: "start", executionId: "b", ref, startedAt: "2020-01-02T00:00:00Z" },
      { kind: "start", executionId: "c", ref: bike.name },
    ],
  });

  expect(results[2]).toMatchObject({ problem: { code: "not_found" } });
  for (const filter of [
    ...Object.entries(ids).map(([name, id]) => ({ [name]: id })),
    { traceId: TRACE },
    { artifact: "menu" },
    { skill: `${ref}@1` },
    { status: "succeeded" as const },
    { until: "2020-01-02T01:00:00+01:00" },
  ]) {
    expect(await idsOf(client, filter), JSON.stringify(filter)).toEqual(["a"]);
  }
  expect(await idsOf(client, { skill: "Brew Tea" })).toEqual(["b", "a"]);
  expect(await idsOf(client, { since: "2020-01-02T00:00:00Z" })).toEqual(["c", "b"]);
  const { nextCursor: cursor } = await client.listExecutions({ limit: 2 });
  expect(await idsOf(client, { cursor })).toEqual(["a"]);
});

test("an agent's bare name means the version that it is bound to", async ({
  tenant: { client },
}) => {
  await client.createSkill(tea);
  await client.setAgent({ agent: "barista", pinned: [`${ref}@1`] });
  await client.reviseSkill({ name: ref, content: "Use a kettle." });

  expect(await client.startExecution({ ref, agent: "barista" })).toMatchObject({ ref: `${ref}@1` });
  expect(await client.startExecution({ ref, agent: "other" })).toMatchObject({ ref: `${ref}@2` });
});

test("payloads of any text and size are for operators, and admins erase them", async ({
  tenant,
}) => {
  const [runtime, operator] = [
    await tenant.clientFor("runtime"),
    await tenant.clientFor("operator"),
  ];
  await tenant.client.createSkill(tea);
  const inputs = { text: `\0\ud800${"long ".repeat(500_000)}` };
  const { executionId } = await runtime.startExecution({ ref, inputs, session: "chat" });

  await expect(runtime.getExecutionPayloads({ executionId })).rejects.toMatchObject({
    status: 403,
  });
  await expect(operator.eraseExecutionPayloads({ executionId })).rejects.toMatchObject({
    status: 403,
  });
  expect(await operator.getExecutionPayloads({ executionId })).toEqual({ start: { inputs } });

  const erasure = await tenant.cli(["executions", "erase", "--session", "chat", "--json"]);
  const late = await runtime.finishExecution({ executionId, outputs: "late" });

  expect(erasure.json).toEqual({ erased: [executionId] });
  expect(late).toMatchObject({ status: "succeeded", erased: true });
  expect(await operator.getExecutionPayloads({ executionId })).toEqual({});
});

test("a run that never finishes is abandoned, until it does", async ({ tenant: { client } }) => {
  await client.createSkill(tea);
  const { executionId } = await client.startExecution({ ref, timeoutSeconds: 1 });

  await expect
    .poll(() => idsOf(client, { status: "abandoned" }), { timeout: 30_000, interval: 200 })
    .toEqual([executionId]);
  expect((await client.listSkillStats()).skills).toMatchObject([{ abandoned: 1, successRate: 0 }]);

  await client.finishExecution({ executionId });
  expect((await client.listSkillStats()).skills).toMatchObject([{ abandoned: 0, successRate: 1 }]);
});

test("stats show a regression by version, later scores and unselected skills", async ({
  tenant,
}) => {
  const { client } = tenant;
  await createSkills(client);
  await client.select({ message: asks.tea });
  await client.reviseSkill({ name: ref, content: "Boil it for an hour." });
  const runs = [1, 2].flatMap((number) =>
    Array.from({ length: 40 }, (_, run) =>
      client.execute(`${ref}@${number}`, {}, (skill) => {
        skill.modelCalls.push({ model: "m", inputTokens: 100, outputTokens: 20 });
        skill.artifacts.push({ id: `cup-${number}-${run}` });
        if (number === 2 && run % 2) throw new Error("bitter");
      }),
    ),
  );
  await Promise.allSettled(runs);
  await client.scoreExecution({ artifact: "cup-1-0", name: "taste", value: 1 });
  await client.scoreExecution({ artifact: "cup-1-0", name: "taste", value: 5 });

  // Selection writes its counts each second, and at once when it is asked for them.
  await client.listSelectionCounts();

  const { versions, daily } = await client.getSkillStats({ name: ref });
  expect(versions).toMatchObject([
    { number: 2, selections: 0, executions: 40, successRate: 0.5, tokens: { mean: 120 } },
    { number: 1, selections: 1, successRate: 1, scores: [{ name: "taste", count: 1, mean: 5 }] },
  ]);
  expect(daily.reduce((sum, day) => sum + day.executions, 0)).toBe(80);
  expect((await client.listSkillStats()).neverSelected).toEqual(["bake-sourdough", bike.name]);
  const { stdout } = await tenant.cli(["stats", ref]);
  expect(stdout).toMatch(/successRate +100.0% \(n=40\) +50.0% \(n=40\) .* worse/);
  expect(stdout).toMatch(/tokens .* inconclusive/);
});

test("a caller keeps its result and its error, whatever becomes of the record", async ({
  tenant,
}) => {
  const { client } = tenant;
  await client.createSkill(tea);
  const offline = createClient({
    url: `http://127.0.0.1:${await freePort()}`,
    token: tenant.token,
  });
  const error = new RangeError("too hot");

  expect(await offline.execute(ref, {}, ({ online }) => ({ online }))).toEqual({ online: false });
  await expect(offline.execute(ref, {}, () => Promise.reject(error))).rejects.toBe(error);
  const [notJson, malformed] = await Promise.allSettled([
    client.execute(ref, {}, () => 1n),
    client.execute(ref, {}, () => 2, { timeoutSeconds: -1 }),
  ]);

  expect(notJson).toMatchObject({ value: 1n });
  expect(malformed).toMatchObject({ reason: { code: "invalid_input" } });
  expect((await client.listExecutions()).executions).toMatchObject([{ status: "succeeded" }]);
});
