import type { Vector } from "../model/identity.ts";
import { NoVector } from "../status.ts";
import { FairQueue } from "./fair-queue.ts";
import { Pace } from "./pace.ts";

/** How late a message's vector may be. */
export const MAX_DELAY_MS = 250;

/** Shared, since a flood of messages would otherwise spend its time on stack traces. */
const BEHIND = new NoVector("behind", `the encoder is more than ${MAX_DELAY_MS} ms behind`);

interface Job {
  tenant: string;
  text: string;
  size: number;
  queuedAt: number;
  resolve(vector: Vector): void;
  reject(error: unknown): void;
}

/** Gives the engine one text at a time: messages before other texts, and tenants in turn. */
export class Scheduler {
  readonly #encode: (text: string) => Promise<Vector>;
  readonly #messages = new FairQueue<Job>();
  readonly #background = new FairQueue<Job>();
  readonly #pace = new Pace();
  /** When the text in the engine should be done. Unset while the engine is idle. */
  #busyUntil: number | undefined;
  #backgroundWaitingSince = 0;

  constructor(encode: (text: string) => Promise<Vector>) {
    this.#encode = encode;
  }

  /** Refusing what could not start in time is also what bounds the queue. */
  addMessage(tenant: string, text: string): Promise<Vector> {
    if (this.#expectedWaitMs(tenant) > MAX_DELAY_MS) return Promise.reject(BEHIND);
    const { job, result } = createJob(tenant, text);
    // A long message's own encoding is no delay. On a slow processor it nears the limit by itself.
    const ownMs = Math.min(this.#pace.expectedMs(job.size), MAX_DELAY_MS);
    const timer = setTimeout(() => {
      this.#messages.remove(job);
      // Timers run before I/O. If this process was busy, the vector may have arrived meanwhile.
      setImmediate(job.reject, BEHIND);
    }, MAX_DELAY_MS + ownMs);
    this.#messages.add(job);
    this.#startNext();
    return result.finally(() => clearTimeout(timer));
  }

  addBackground(tenant: string, text: string): Promise<Vector> {
    const { job, result } = createJob(tenant, text);
    if (this.#background.isEmpty) this.#backgroundWaitingSince = job.queuedAt;
    this.#background.add(job);
    this.#startNext();
    return result;
  }

  #expectedWaitMs(tenant: string): number {
    // A text that is overdue is taken to need as long again, so a hung engine soon makes nobody wait.
    let wait = this.#busyUntil === undefined ? 0 : Math.abs(this.#busyUntil - performance.now());
    for (const { size } of this.#messages.ahead(tenant)) {
      wait += this.#pace.expectedMs(size);
      if (wait > MAX_DELAY_MS) break;
    }
    return wait;
  }

  #startNext(): void {
    if (this.#busyUntil !== undefined) return;
    const startedAt = performance.now();
    // A flood of messages must not keep another tenant's skills from ever being encoded. This is
    // seldom enough that no message waits behind two such texts.
    const isOverdue = startedAt - this.#backgroundWaitingSince > 2 * MAX_DELAY_MS;
    const message = isOverdue && !this.#background.isEmpty ? undefined : this.#takeMessage();
    const job = message ?? this.#background.take();
    if (!job) return;

    this.#busyUntil = startedAt + this.#pace.expectedMs(job.size);
    const finish = (): void => {
      const now = performance.now();
      this.#pace.record(job.size, now - startedAt);
      if (!message) this.#backgroundWaitingSince = now;
      this.#busyUntil = undefined;
      // Before the caller goes on, so that the engine works while this process does.
      this.#startNext();
    };
    this.#encode(job.text).finally(finish).then(job.resolve, job.reject);
  }

  #takeMessage(): Job | undefined {
    for (let job = this.#messages.take(); job; job = this.#messages.take()) {
      if (performance.now() - job.queuedAt <= MAX_DELAY_MS) return job;
      job.reject(BEHIND);
    }
    return undefined;
  }
}

function createJob(tenant: string, text: string): { job: Job; result: Promise<Vector> } {
  let job!: Job;
  const result = new Promise<Vector>((resolve, reject) => {
    job = { tenant, text, size: Pace.sizeOf(text), queuedAt: performance.now(), resolve, reject };
  });
  return { job, result };
}
