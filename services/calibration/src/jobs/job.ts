import { type JobEvent, type JobHead, type Recorded, traceIdOf } from "@skillplane/contracts";

export interface Job extends JobHead {
  /** The blob of this round's result, once it has one. */
  result: string | null;
  traceparent: string | undefined;
  /** The token that `createdBy` names. */
  tokenId: string | undefined;
}

const UNSTARTED = { status: "queued", attempts: 0, why: null, result: null } as const;

export function evolveJob(job: Job | undefined, event: Recorded<JobEvent>): Job {
  if (job) return { ...job, ...changes(job, event), updatedAt: event.time };
  if (event.type !== "CalibrationQueued") {
    throw new Error(`Event ${event.id} (${event.type}) is about a job that was not queued.`);
  }
  const { actor, tokenId, traceparent } = event.metadata;
  return {
    ...event.data,
    ...UNSTARTED,
    stages: [],
    round: 1,
    tokens: 0,
    reviews: [],
    applied: null,
    traceparent,
    traceId: traceparent ? traceIdOf(traceparent) : null,
    createdBy: actor,
    tokenId,
    createdAt: event.time,
    updatedAt: event.time,
  };
}

export function foldJob(history: readonly Recorded<JobEvent>[]): Job | undefined {
  return history.reduce<Job | undefined>(evolveJob, undefined);
}

function changes(job: Job, event: Recorded<JobEvent>): Partial<Job> {
  const { time: at } = event;
  const by = event.metadata.actor;
  switch (event.type) {
    case "CalibrationQueued":
      return {};
    case "CalibrationStarted":
      return { status: "running", attempts: job.attempts + 1, stages: [], drafting: undefined };
    case "CalibrationDraftingStarted": {
      const { skills, budget } = event.data;
      const reused = event.data.reused.length;
      return { drafting: { skills, drafted: reused, reused, failed: 0, budget } };
    }
    case "CalibrationDrafted": {
      const counted = event.data.draft ? "drafted" : "failed";
      const drafting = job.drafting && { ...job.drafting, [counted]: job.drafting[counted] + 1 };
      return { drafting, tokens: job.tokens + event.data.tokens };
    }
    case "CalibrationStageReached":
      return { stages: [...job.stages, { stage: event.data.stage, at }] };
    case "CalibrationProposed": {
      const { result, tokens } = event.data;
      return { status: "proposed", result, tokens: job.tokens + tokens };
    }
    case "CalibrationCompleted": {
      const { result, tokens, why } = event.data;
      return { status: "completed", result, tokens: job.tokens + tokens, why };
    }
    case "CalibrationFailed":
      return { status: "failed", why: event.data.why };
    case "CalibrationCancelled":
      return { status: "cancelled" };
    case "CalibrationReviewed": {
      const { decision, notes } = event.data;
      const reviews = [...job.reviews, { id: event.id, decision, notes, by, at }];
      if (decision === "approve") return { reviews };
      if (decision === "reject") return { reviews, status: "rejected" };
      return { reviews, ...UNSTARTED, stages: [], drafting: undefined, round: job.round + 1 };
    }
    case "CalibrationApplied":
      return { status: "applied", applied: { versions: event.data.versions, by, at } };
  }
}

/** What operators have asked for, from the first round on. */
export function notesOf({ item, reviews }: Job): string[] {
  const requests = reviews.filter(({ decision }) => decision === "request_changes");
  return [item, ...requests].map(({ notes }) => notes).filter(Boolean);
}
