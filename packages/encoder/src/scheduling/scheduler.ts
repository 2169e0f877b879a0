import type { Vector } from "../model/identity.ts";
import { NoVector } from "../status.ts";
import { FairQueue } from "./fair-queue.ts";
import { LatencyEstimator } from "./latency-estimator.ts";

/** How late a message's vector may be. */
export const MAX_DELAY_MS = 250;

/** Shared, since a flood of messages would otherwise spend its time on stack traces. */
const BEHIND = new NoVector("behind", `the encoder is more than ${MAX_DELAY_MS} ms behind`);

interface EncodeTask {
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
  readonly #messages = new FairQueue<EncodeTask>();
  readonly #background = new FairQueue<EncodeTask>();
  readonly #latency = new LatencyEstimator();
  /** When the text in the engine should be done. Unset while the engine is idle. */
  #busyUntil: number | undefined;
  #backgroundWaitingSince = 0;

  constructor(encode: (text: string) => Promise<Vector>) {
    this.#encode = encode;
  }

  /** Rejects at once a message that could not start in time, which also bounds the queue. */
  addMessage(tenant: string, text: string): Promise<Vector> {
    if (this.#expectedWaitMs(tenant) > MAX_DELAY_MS) return Promise.reject(BEHIND);
    const { task, result } = createTask(tenant, text);
    // The limit is on waiting, so the message's own encoding time is added to it.
    const ownMs = Math.min(this.#latency.expectedMs(task.size), MAX_DELAY_MS);
    const timer = setTimeout(() => {
      this.#messages.remove(task);
      // Timers run before I/O. If this process was busy, the vector may have arrived meanwhile.
      setImmediate(task.reject, BEHIND);
    }, MAX_DELAY_MS + ownMs);
    this.#messages.add(task);
    this.#startNext();
    return result.finally(() => clearTimeout(timer));
  }

  addBackground(tenant: string, text: string): Promise<Vector> {
    const { task, result } = createTask(tenant, text);
    if (this.#background.isEmpty) this.#backgroundWaitingSince = task.queuedAt;
    this.#background.add(task);
    this.#startNext();
    return result;
  }

  #expectedWaitMs(tenant: string): number {
    // An overdue text counts as needing its overrun again, so a hung engine soon refuses all.
    let wait = this.#busyUntil === undefined ? 0 : Math.abs(this.#busyUntil - performance.now());
    for (const { size } of this.#messages.ahead(tenant)) {
      wait += this.#latency.expectedMs(size);
      if (wait > MAX_DELAY_MS) break;
    }
    return wait;
  }

  #startNext(): void {
    if (this.#busyUntil !== undefined) return;
    const startedAt = performance.now();
    // Background texts get a turn now and then, so that a flood of messages cannot starve them. The
    // turns are far enough apart that no message waits behind two.
    const isOverdue = startedAt - this.#backgroundWaitingSince > 2 * MAX_DELAY_MS;
    const message = isOverdue && !this.#background.isEmpty ? undefined : this.#takeMessage();
    const task = message ?? this.#background.take();
    if (!task) return;

    this.#busyUntil = startedAt + this.#latency.expectedMs(task.size);
    const finish = (): void => {
      const now = performance.now();
      this.#latency.record(task.size, now - startedAt);
      if (!message) this.#backgroundWaitingSince = now;
      this.#busyUntil = undefined;
      // Start the next text before resolving this one, so that the engine is never idle.
      this.#startNext();
    };
    this.#encode(task.text).finally(finish).then(task.resolve, task.reject);
  }

  #takeMessage(): EncodeTask | undefined {
    for (let task = this.#messages.take(); task; task = this.#messages.take()) {
      if (performance.now() - task.queuedAt <= MAX_DELAY_MS) return task;
      task.reject(BEHIND);
    }
    return undefined;
  }
}

function createTask(tenant: string, text: string): { task: EncodeTask; result: Promise<Vector> } {
  let task!: EncodeTask;
  const result = new Promise<Vector>((resolve, reject) => {
    task = {
      tenant,
      text,
      size: LatencyEstimator.sizeOf(text),
      queuedAt: performance.now(),
      resolve,
      reject,
    };
  });
  return { task, result };
}
