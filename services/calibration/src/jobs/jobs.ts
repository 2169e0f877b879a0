import { isOutstanding, type JobEvent, type JobHead, Problem } from "@skillplane/contracts";
import type { Follower } from "@skillplane/event-store";
import {
  type Actor,
  CATCH_UP_MS,
  type Decision,
  type Platform,
  within,
} from "@skillplane/service-kit";
import { runRetrying, startStream } from "../streams.ts";
import { KeptDrafts } from "./drafting/kept-drafts.ts";
import { evolveJob, foldJob, type Job } from "./job.ts";

const CATEGORY = "job";

type NewJob = Pick<
  JobHead,
  "skill" | "skills" | "teams" | "budget" | "host" | "optimiser" | "labels"
> & {
  notes: string;
};

/** The jobs of every tenant: read from a fold of the log, changed one stream at a time. */
export class Jobs {
  readonly #platform: Platform;
  readonly #byTenant = new Map<string, Map<string, Job>>();
  readonly #outstanding = new Set<string>();
  readonly #drafts = new Map<string, KeptDrafts>();
  readonly follower: Follower;

  constructor(platform: Platform) {
    this.#platform = platform;
    this.follower = platform.events.follow<JobEvent>({
      name: "calibration.jobs",
      categories: [CATEGORY],
      apply: (page) => {
        for (const event of page) {
          const { tenant } = event.metadata;
          const jobs = this.#byTenant.get(tenant) ?? new Map<string, Job>();
          const job = evolveJob(jobs.get(event.data.id), event);
          this.#byTenant.set(tenant, jobs.set(job.id, job));
          this.#outstanding[isOutstanding(job) ? "add" : "delete"](`${tenant}/${job.id}`);
          this.draftsOf(tenant).apply(event);
        }
      },
    });
  }

  /** As `<tenant>/<id>`, the oldest first. */
  outstanding(): string[] {
    return [...this.#outstanding];
  }

  /** As far as this process has read the log. */
  peek(tenant: string, id: string): Job | undefined {
    return this.#byTenant.get(tenant)?.get(id);
  }

  /** As far as this process has read the log. */
  draftsOf(tenant: string): KeptDrafts {
    const drafts = this.#drafts.get(tenant) ?? new KeptDrafts();
    this.#drafts.set(tenant, drafts);
    return drafts;
  }

  async all(tenant: string): Promise<Job[]> {
    await within(CATCH_UP_MS, this.follower.catchUp());
    return [...(this.#byTenant.get(tenant)?.values() ?? [])];
  }

  async get(tenant: string, id: string): Promise<Job> {
    await within(CATCH_UP_MS, this.follower.catchUp());
    return found(this.peek(tenant, id), id);
  }

  async queue(actor: Actor, { notes, ...request }: NewJob): Promise<Job> {
    const queued = await startStream<JobEvent>(this.#platform, CATEGORY, actor, (id) => ({
      type: "CalibrationQueued",
      data: { id, ...request, item: { id, status: "verified", notes } },
    }));
    return evolveJob(undefined, queued);
  }

  async change(
    actor: Actor,
    id: string,
    decide: (job: Job) => Decision<JobEvent> | Promise<Decision<JobEvent>>,
  ): Promise<Job> {
    const { history } = await runRetrying<JobEvent>(this.#platform, {
      stream: `${CATEGORY}/${actor.tenant}/${id}`,
      actor,
      decide: (past) => decide(found(foldJob(past), id)),
    });
    return found(foldJob(history), id);
  }
}

function found(job: Job | undefined, id: string): Job {
  if (!job) throw new Problem("not_found", `There is no job "${id}".`);
  return job;
}
