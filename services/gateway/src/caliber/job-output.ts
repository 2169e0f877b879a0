import type { Client } from "@skillplane/client";
import {
  type CalibrationJob,
  type Candidate,
  isProblem,
  type JobHead,
} from "@skillplane/contracts";
import { publicId } from "./ids.ts";

const DEFAULT_OPTIMIZER = "SkillMetaPrompt";

/** In CALIBER, a job that is sent back for changes never waits in the queue again. */
export function statusOf({ status, round }: JobHead): string {
  if (status === "queued" && round > 1) return "running";
  return status === "proposed" ? "candidate_ready" : status;
}

export function stageOf({ status, stages, round }: JobHead): string {
  if (["proposed", "applied", "rejected", "completed"].includes(status)) return "done";
  const stage = stages.at(-1)?.stage;
  if (stage === "evaluation") return "eval";
  return round > 1 ? "candidate" : (stage ?? "triage");
}

export async function jobOf(
  client: Client,
  job: JobHead & Pick<CalibrationJob, "result" | "warnings">,
): Promise<object> {
  const { result, applied } = job;
  const candidate = result?.outcome.offered ? result.outcome.candidate : null;
  const remarks = [...(result?.remarks ?? []), ...job.warnings];
  const bundled = job.skill === null ? (candidate?.changes ?? []) : [];
  return {
    job_id: publicId("job", job.id),
    agent_id: job.host,
    primary_item_id: publicId("item", job.item.id),
    artifact_type: "skill",
    skill_name: job.skill,
    optimizer_type: job.labels.optimizer_type ?? DEFAULT_OPTIMIZER,
    status: statusOf(job),
    current_stage: stageOf(job),
    attempt_count: job.attempts,
    error_message: job.why,
    total_tokens: job.tokens,
    cost_usd: 0,
    diagnosis: result && { faults: result.faults },
    candidate: candidate && (await candidateOf(client, candidate, remarks)),
    eval_results: candidate && {
      seen: candidate.seen,
      unseen: candidate.unseen,
      losses: candidate.losses,
      scorer: result?.scorer,
    },
    workflow_id: null,
    mlflow_run_id: null,
    bundle_targets: bundled.map(({ skill }) => ({ artifact_type: "skill", skill_name: skill })),
    bundle_expansion_count: bundled.length,
    applied_by: applied?.by ?? null,
    applied_version: job.skill === null ? null : (applied?.versions[0]?.number ?? null),
    created_at: job.createdAt,
    updated_at: job.updatedAt,
  };
}

/** Most candidates change only triggers, which `changes` shows, and leave the content as it is. */
async function candidateOf(
  client: Client,
  { changes, unseen }: Candidate,
  remarks: string[],
): Promise<object> {
  const [first] = changes;
  const before = first ? await contentOf(client, first.from) : "";
  const { total, before: passedBefore, after: passed, loaded } = unseen;
  const gain = `It passes ${passed} of ${total} unseen scenarios, against ${passedBefore} before.`;
  const loads = loaded
    ? [`${loaded.after} load their skill, against ${loaded.before} before.`]
    : [];
  return {
    artifact_type: "skill",
    content: first?.after.content ?? before,
    baseline_content: before,
    rationale: [gain, ...loads, ...remarks].join(" "),
    changes,
  };
}

export function itemOf({ item, host, skill, createdBy, createdAt }: JobHead): object {
  return {
    item_id: publicId("item", item.id),
    agent_id: host,
    category: "skill_calibration",
    free_text: item.notes,
    artifact_ref: skill,
    status: item.status,
    verified_by: createdBy,
    created_at: createdAt,
  };
}

/** A job stays readable after the version that it started from is purged. */
async function contentOf(client: Client, ref: string): Promise<string> {
  try {
    return (await client.getSkill({ ref })).content;
  } catch (error) {
    if (isProblem(error, "purged")) return "";
    throw error;
  }
}
