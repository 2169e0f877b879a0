import {
  type CalibrationJob,
  draftingStatus,
  type JobHead,
  type JobResult,
  scorerName,
} from "@skillplane/contracts";
import { count, paragraphs } from "../../terminal/output.ts";
import { fields, table } from "../../terminal/table.ts";
import { describeOutcome } from "./outcome.ts";

export function describeJobs(jobs: JobHead[]): string {
  if (jobs.length === 0) return 'There are no jobs. "skillplane calibrate NAME" starts one.';
  return table(
    ["JOB", "SKILL", "STATUS", "STARTED", "BY"],
    jobs.map((job) => [
      job.id,
      job.skill ?? `(${scopeOf(job)})`,
      statusOf(job),
      job.createdAt,
      job.createdBy,
    ]),
  );
}

export function describeJob(job: CalibrationJob): string {
  const { id, skill, result, applied, reviews } = job;
  return paragraphs(
    fields({
      Job: id,
      Skill: skill ?? scopeOf(job),
      Status: statusOf(job),
      Notes: job.item.notes,
      Optimiser: result?.optimiser,
      Scorer: result ? scorerName(result) : undefined,
      Examples: job.drafting && draftingStatus(job.drafting, job.tokens),
      Tokens: job.tokens || undefined,
    }),
    result ? describeResult(result) : (job.why ?? undefined),
    reviews.map(({ by, decision, notes }) => `${by}: ${decision} ${notes}`.trimEnd()).join("\n"),
    job.warnings.map((warning) => `warning: ${warning}`).join("\n"),
    job.status === "proposed" && nextStep(job),
    applied?.versions.map(({ name, number }) => `Made ${name}@${number}`).join("\n"),
  );
}

function nextStep({ id, result, readsNotes }: CalibrationJob): string {
  return result?.erased
    ? `Run it again with:\n  skillplane job request-changes ${id}${readsNotes ? " again" : ""}`
    : `Apply it with:\n  skillplane job apply ${id}`;
}

function scopeOf({ skills }: JobHead): string {
  return skills ? count(skills.length, "new skill") : "all";
}

function statusOf({ status, stages, drafting }: JobHead): string {
  const stage = stages.at(-1)?.stage ?? (drafting && "drafting");
  return status === "running" && stage ? `running (${stage})` : status;
}

function describeResult({ faults, outcome, remarks }: JobResult): string {
  const rows = faults.map(({ skill, missed, misfired, stolen }) => [
    skill,
    missed.length,
    misfired.length,
    stolen.length,
  ]);
  return paragraphs(
    rows.length > 0 && table(["SKILL", "MISSED", "MISFIRED", "TOOK FROM OTHERS"], rows),
    remarks.join("\n"),
    describeOutcome(outcome),
  );
}
