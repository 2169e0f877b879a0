import { isOutstanding, type JobHead, operations, parseInput } from "@skillplane/contracts";
import { z } from "zod";
import { parseBody } from "./errors.ts";
import { requireId, skillAt } from "./ids.ts";
import { itemOf, jobOf, stageOf, statusOf } from "./job-output.ts";
import { filter, inBatches, paging, rowsAt } from "./paging.ts";
import type { Answer, Exchange, Route } from "./route.ts";
import { label, labelsOf } from "./run-routes.ts";

export const jobRoutes: Route[] = [
  {
    method: "post",
    path: "/skills/:id/calibrate",
    operation: operations.calibrate,
    answer: calibrate,
  },
  { method: "get", path: "/jobs", operation: operations.listJobs, answer: list },
  { method: "get", path: "/jobs/:id", operation: operations.getJob, answer: get },
  { method: "post", path: "/jobs/:id/apply", operation: operations.applyJob, answer: apply },
  {
    method: "post",
    path: "/jobs/:id/request-changes",
    operation: operations.reviewJob,
    answer: requestChanges,
  },
  {
    method: "post",
    path: "/jobs/:id/quality-reviews",
    operation: operations.reviewJob,
    answer: review,
  },
];

const calibrateBody = z.strictObject({
  optimizer_type: label,
  notes: z.string().max(2048).nullish(),
  eval_dataset_id: label,
  eval_dataset_version: z.int().nullish(),
});
const listQuery = z.object({
  status: filter,
  stage: filter,
  agent_id: filter,
  workflow_id: filter,
  ...paging,
});
const changesBody = z.strictObject({ notes: z.string().trim().min(1) });
const reviewBody = z.strictObject({
  decision: z.enum(["go", "no_go"]),
  rationale: z.string().trim().min(8).max(10_000),
});

async function calibrate({ client, id, body, writeOptions }: Exchange): Promise<Answer> {
  const { notes, eval_dataset_version, ...given } = parseBody(calibrateBody, body);
  const { name } = await skillAt(client, id);
  const labels = labelsOf({ ...given, eval_dataset_version: eval_dataset_version?.toString() });
  const job = await client.calibrate({ name, notes: notes ?? "", labels }, writeOptions);
  return { status: 201, data: { item: itemOf(job), job: await jobOf(client, job) } };
}

async function list({ client, query }: Exchange): Promise<Answer> {
  const { status, stage, agent_id, workflow_id, ...window } = parseInput(listQuery, query);
  // No job is about a workflow.
  if (workflow_id) return { data: [] };

  const isWanted = (job: JobHead): boolean =>
    (!status || statusOf(job) === status) &&
    (!stage || stageOf(job) === stage) &&
    (!agent_id || job.host === agent_id);
  const heads = await rowsAt(window, async (page) => {
    const { jobs, nextCursor } = await client.listJobs(page);
    return { rows: jobs.filter(isWanted), nextCursor };
  });
  // A job may have moved on since it was listed, and must still show what it was chosen for.
  const describe = async (head: JobHead): Promise<object> => {
    if (isOutstanding(head)) return jobOf(client, { ...head, result: null, warnings: [] });
    const { result, warnings } = await client.getJob({ id: head.id });
    return jobOf(client, { ...head, result, warnings });
  };
  return { data: await inBatches(heads, (batch) => Promise.all(batch.map(describe))) };
}

async function get({ client, id }: Exchange): Promise<Answer> {
  return { data: await jobOf(client, await client.getJob({ id: requireId("job", id) })) };
}

async function apply({ client, id, writeOptions }: Exchange): Promise<Answer> {
  const job = await client.applyJob({ id: requireId("job", id) }, writeOptions);
  const versions = job.applied?.versions ?? [];
  const promotion = {
    artifact_ref: versions.map(({ name }) => name).join(","),
    rotated_at: job.applied?.at,
    details: { versions },
  };
  return { data: { job_id: id, status: statusOf(job), promotion } };
}

async function requestChanges({ client, id, body, writeOptions }: Exchange): Promise<Answer> {
  const { notes } = parseBody(changesBody, body);
  const input = { id: requireId("job", id), decision: "request_changes", notes } as const;
  return { data: { job: await jobOf(client, await client.reviewJob(input, writeOptions)) } };
}

async function review({ client, id, user, body, writeOptions }: Exchange): Promise<Answer> {
  const { decision, rationale } = parseBody(reviewBody, body);
  const { reviews } = await client.reviewJob(
    {
      id: requireId("job", id),
      decision: decision === "go" ? "approve" : "reject",
      notes: rationale,
    },
    writeOptions,
  );
  const data = { review_id: reviews.at(-1)?.id, job_id: id, decision, rationale, decided_by: user };
  return { status: 201, data };
}
