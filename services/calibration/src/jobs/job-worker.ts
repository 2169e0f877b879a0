import { isProblem, type JobEvent, type Problem, type TraceContext } from "@skillplane/contracts";
import { type Actor, type Platform, systemActor } from "@skillplane/service-kit";
import { isEncoderRefusal } from "../encoding.ts";
import { endpointOf } from "../model/endpoint.ts";
import { processBacklog } from "../queue/backlog.ts";
import type { Scenarios } from "../scenarios/scenarios.ts";
import type { Tenants } from "../tenants.ts";
import { WorkerThread } from "../worker/worker-thread.ts";
import { createDrafter } from "./drafting/drafter.ts";
import { type Job, notesOf } from "./job.ts";
import type { Jobs } from "./jobs.ts";
import { putResult } from "./results.ts";
import { isRunning, reach, start, whileRunning } from "./rules.ts";
import type { JobProgress } from "./task.ts";

const WATCH_MS = 200;
const ATTEMPTS_ON_CRASHES = 3;

/** Makes this process one of the workers that take calibration jobs. */
export function startJobWorker(
  platform: Platform,
  tenants: Tenants,
  jobs: Jobs,
  scenarios: Scenarios,
): void {
  const thread = new WorkerThread(platform, tenants);
  const draft = createDrafter(platform, tenants, jobs, scenarios, thread);

  async function attempt(actor: Actor, job: Job, signal: AbortSignal): Promise<JobEvent> {
    const { id, round, skill, skills, teams, optimiser } = job;
    async function report(progress: JobProgress): Promise<void> {
      if ("drafts" in progress) await scenarios.add(actor, progress.drafts);
      else await jobs.change(actor, id, (latest) => reach(latest, round, progress.stage));
    }

    try {
      const drafts = await draft(actor, job, signal);
      const request = {
        skill,
        skills,
        teams,
        optimiser,
        notes: notesOf(job),
        endpoint: endpointOf(platform.config),
        exampleDrafts: drafts.bySkill,
      };
      const done = await thread.run(actor.tenant, "calibrateInStages", request, { signal, report });
      const { outcome } = done.result;
      const remarks = [...drafts.remarks, ...done.result.remarks];
      const result = await putResult(platform, actor.tenant, { ...done.result, remarks });
      const data = { id, result, tokens: done.tokens };
      if (outcome.offered) return { type: "CalibrationProposed", data };
      return { type: "CalibrationCompleted", data: { ...data, why: outcome.why } };
    } catch (error) {
      if (!isProblem(error) || isTransient(error, job)) throw error;
      return { type: "CalibrationFailed", data: { id, why: error.message } };
    }
  }

  async function work(key: string, stopping: AbortSignal, trace: TraceContext): Promise<void> {
    const [tenant, id] = parseKey(key);
    // A job's events name the person who started it.
    const { createdBy, tokenId } = await jobs.get(tenant, id);
    const actor = { ...systemActor(tenant), name: createdBy, tokenId, trace };
    await jobs.change(actor, id, start);
    const job = await jobs.get(tenant, id);
    if (job.status !== "running") return;

    // A cancellation, or another worker's result, may come through any process.
    const halt = new AbortController();
    const watch = setInterval(() => {
      if (stopping.aborted || !isRunning(jobs.peek(tenant, id) ?? job, job.round)) halt.abort();
    }, WATCH_MS);
    try {
      const ending = await attempt(actor, job, halt.signal);
      await jobs.change(actor, id, (latest) => whileRunning(latest, job.round, ending));
    } catch (error) {
      if (!halt.signal.aborted) throw error;
    } finally {
      clearInterval(watch);
    }
  }

  processBacklog(platform, {
    name: "jobs",
    concurrency: 1,
    due: () => jobs.outstanding(),
    causeOf: (key) => jobs.get(...parseKey(key)),
    work,
  });
}

/** Whether to retry. A missing encoder fails the job, but one that crashed may come back. */
function isTransient(problem: Problem, { attempts }: Job): boolean {
  if (!isEncoderRefusal(problem)) return problem.retryable;
  return problem.extensions.encoder === "crashed" && attempts < ATTEMPTS_ON_CRASHES;
}

function parseKey(key: string): [tenant: string, id: string] {
  const [tenant = "", id = ""] = key.split("/");
  return [tenant, id];
}
