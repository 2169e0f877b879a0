import {
  isOutstanding,
  type JobEvent,
  type JobStage,
  jobStage,
  Problem,
  type ReviewDecision,
} from "@skillplane/contracts";
import type { Decision } from "@skillplane/service-kit";
import type { Job } from "./job.ts";

/** Stops a job that kills its worker from going round for ever. */
const MOST_ATTEMPTS = 5;

export function start({ id, attempts, status }: Job): Decision<JobEvent> {
  if (!isOutstanding({ status })) return [];
  if (attempts < MOST_ATTEMPTS) return [{ type: "CalibrationStarted", data: { id } }];
  const why = `It was started ${attempts} times and never finished. The server's log has the cause.`;
  return [{ type: "CalibrationFailed", data: { id, why } }];
}

/** Whether this round is still running, so that a worker's result for it may be recorded. */
export function isRunning(job: Job, round: number): boolean {
  return job.status === "running" && job.round === round;
}

export function reach(job: Job, round: number, stage: JobStage): Decision<JobEvent> {
  const isNext = jobStage.options[job.stages.length] === stage;
  if (!isRunning(job, round) || !isNext) return [];
  return [{ type: "CalibrationStageReached", data: { id: job.id, stage } }];
}

/** Records a worker's event only while its round runs, so of several attempts the first to end counts. */
export function whileRunning(job: Job, round: number, event: JobEvent): Decision<JobEvent> {
  return isRunning(job, round) ? [event] : [];
}

export function cancel({ id, status }: Job): Decision<JobEvent> {
  if (isOutstanding({ status })) return [{ type: "CalibrationCancelled", data: { id } }];
  if (status === "cancelled") return [];
  const detail = `The job ${id} is ${status}. Only one that is queued or running can be cancelled.`;
  return new Problem("wrong_job_status", detail);
}

interface Review {
  decision: ReviewDecision;
  notes: string;
  /** Only a model reads notes. With none, a request for changes just runs the job again. */
  readsNotes: boolean;
}

export function review(job: Job, { decision, notes, readsNotes }: Review): Decision<JobEvent> {
  if (decision === "request_changes" && readsNotes && notes === "") {
    return new Problem("invalid_input", "notes: must say what to change.");
  }
  return (
    checkProposed(job) ?? [{ type: "CalibrationReviewed", data: { id: job.id, decision, notes } }]
  );
}

export function checkProposed({ id, status }: Job): Problem | undefined {
  if (status === "proposed") return undefined;
  const detail = `The job ${id} is ${status}, so it has no candidate that waits for a decision.`;
  return new Problem("wrong_job_status", detail);
}

/** The versions exist by now, so the job is applied even if it was rejected meanwhile. */
export function markApplied(
  { id, status }: Job,
  versions: { name: string; number: number }[],
): Decision<JobEvent> {
  return status === "applied" ? [] : [{ type: "CalibrationApplied", data: { id, versions } }];
}
