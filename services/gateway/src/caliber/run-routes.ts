import { operations, parseInput, type RunCase, type RunHead, runKind } from "@skillplane/contracts";
import { z } from "zod";
import { parseBody } from "./errors.ts";
import { findSkillName, publicId, requireId, skillAt, skillIds } from "./ids.ts";
import { filter, integer } from "./paging.ts";
import type { Answer, Exchange, Route } from "./route.ts";

export const runRoutes: Route[] = [
  { method: "post", path: "/skills/test-runs", operation: operations.reportRun, answer: report },
  { method: "get", path: "/skills/test-runs", operation: operations.listRuns, answer: list },
  { method: "get", path: "/skills/test-runs/:id", operation: operations.getRun, answer: get },
];

const MAX_RUNS = 100;

/** A client's own id, which is kept among the labels of a run or a job. */
export const label = z
  .string()
  .max(64)
  .nullish()
  .transform((id) => id ?? undefined);

const reportedCase = z
  .strictObject({
    name: z.string().min(1).max(256),
    verdict: z.enum(["pass", "fail", "partial"]),
    score: z.number().min(0).max(1),
    input: z.record(z.string(), z.unknown()).default({}),
    output: z.unknown().optional(),
    error: z.string().nullish(),
    duration_ms: z.number().min(0).default(0),
    reasoning: z.string().default(""),
  })
  .transform(({ error, duration_ms, reasoning, ...rest }) => ({
    ...rest,
    error: error ?? undefined,
    durationMs: duration_ms,
    why: reasoning,
  }));

const reportBody = z.strictObject({
  skill_id: z.string().min(1).max(64),
  results: z.array(reportedCase).min(1),
  kind: runKind.default("scenario"),
  skill_version: z.int().min(1).nullish(),
  host_agent_id: label,
  trace_id: label,
  mlflow_run_id: label,
});

const listQuery = z.object({
  skill_id: filter,
  kind: filter.pipe(runKind.optional()),
  limit: integer.min(1).default(20),
});

async function report({ client, body, writeOptions }: Exchange): Promise<Answer> {
  const { skill_id, results, kind, skill_version, ...ids } = parseBody(reportBody, body);
  const { name } = await skillAt(client, skill_id);
  const input = { name, version: skill_version ?? undefined, kind, results, labels: labelsOf(ids) };
  return { status: 201, data: runOf(await client.reportRun(input, writeOptions), skill_id) };
}

export function labelsOf(values: Record<string, string | undefined>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : [[key, value]])),
  );
}

async function list({ client, query }: Exchange): Promise<Answer> {
  const { skill_id, kind, limit } = parseInput(listQuery, query);
  const name = skill_id && (await findSkillName(client, skill_id));
  if (skill_id && !name) return { data: [] };

  const { runs } = await client.listRuns({ name, kind, limit: Math.min(limit, MAX_RUNS) });
  const names = runs.map(({ skill }) => skill);
  const ids = await skillIds(client, names);
  return { data: runs.map((run) => runOf(run, ids.get(run.skill))) };
}

async function get({ client, id }: Exchange): Promise<Answer> {
  const run = await client.getRun({ id: requireId("run", id) });
  const ids = await skillIds(client, [run.skill]);
  return { data: { ...runOf(run, ids.get(run.skill)), results: run.results.map(caseOf) } };
}

export function briefRunOf(run: RunHead): object {
  return {
    test_run_id: publicId("run", run.id),
    kind: run.kind,
    test_set_size: run.total,
    passed_count: run.passed,
    failed_count: run.failed,
    partial_count: run.partial,
    overall_score: run.score,
    scorer: run.scorer,
    created_at: run.createdAt,
  };
}

function runOf(run: RunHead, skillId: string | undefined): object {
  const { host_agent_id = null, trace_id = null, mlflow_run_id = null } = run.labels;
  return {
    ...briefRunOf(run),
    skill_id: skillId,
    skill_version: run.version,
    host_agent_id,
    trace_id,
    mlflow_run_id,
    created_by: run.createdBy,
    status: "completed",
    completed_at: run.createdAt,
  };
}

function caseOf(one: RunCase): object {
  return {
    name: one.name,
    verdict: one.verdict,
    score: one.score,
    input: one.input ?? inputOf(one),
    output: one.output ?? null,
    error: one.error ?? null,
    duration_ms: one.durationMs ?? 0,
    reasoning: one.why,
    outcome: one.outcome,
    confidence: one.confidence,
  };
}

/** A case that the server ran has a scenario in place of an input. */
function inputOf({ scenario }: RunCase): object {
  if (!scenario) return {};
  if (scenario.kind === "render") return { variables: scenario.variables };
  return { user_message: scenario.message };
}
