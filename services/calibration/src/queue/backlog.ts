import { newTrace, type TraceContext } from "@skillplane/contracts";
import { metrics, type Platform, secondsSince, within } from "@skillplane/service-kit";
import { markFailed, SpanKind, type SpanPlan, startSpan, traceOf } from "@skillplane/tracing";
import type { KeyQueue } from "./backends.ts";

const POLL_MS = 200;
const OFFER_AGAIN_MS = 3000;
const QUEUE_WAIT_MS = 2000;

/** Work that the log says is outstanding. */
export interface Backlog {
  name: string;
  /** How many keys this process works on at once. */
  concurrency: number;
  /** One key for each piece of work that is due. No key holds a colon. */
  due(): string[];
  /** The request whose trace the work continues. Without one, it starts a trace. */
  causeOf?(key: string): Promise<Partial<TraceContext>>;
  /** May be run twice for one key, even at once. The signal says that the process is stopping. */
  work(key: string, stopping: AbortSignal, trace: TraceContext): Promise<void>;
}

/**
 * Keeps adding the due keys to a BullMQ queue, and works on them, until the log says that they are
 * done. So a job that failed, or that the queue lost, runs again.
 */
export function processBacklog(platform: Platform, backlog: Backlog): void {
  const { lifecycle, logger } = platform;
  const stopping = new AbortController();
  const running = new Set<Promise<void>>();
  let offeredAt = new Map<string, number>();
  let queue: KeyQueue | undefined;

  async function attempt(key: string): Promise<void> {
    const began = performance.now();
    // If the trace cannot be read, the work will fail in the same way and report it.
    const cause = await backlog.causeOf?.(key).catch(() => undefined);
    const span = startSpan(cause, jobSpan(backlog.name, key));
    const trace = traceOf(span) ?? newTrace();
    let outcome = "ok";
    try {
      await backlog.work(key, stopping.signal, trace);
    } catch (err) {
      if (stopping.signal.aborted) return;
      outcome = "error";
      markFailed(span, "internal");
      logger.warn({ err, key, trace }, "work failed, and will be retried");
    } finally {
      span.end();
      metrics.jobSeconds.observe({ queue: backlog.name, outcome }, secondsSince(began));
    }
  }

  async function work(key: string): Promise<void> {
    if (stopping.signal.aborted) return;
    const done = attempt(key);
    running.add(done);
    await done;
    running.delete(done);
  }

  async function offer(): Promise<void> {
    const now = Date.now();
    const due = backlog.due();
    const keys = due.filter((key) => now - (offeredAt.get(key) ?? 0) >= OFFER_AGAIN_MS);
    offeredAt = new Map(due.map((key) => [key, offeredAt.get(key) ?? 0]));
    if (keys.length === 0) return;
    for (const key of keys) offeredAt.set(key, now);

    // BullMQ is loaded on first use. Every replica sees the same work, so each starts its worker.
    const { openQueue } = await import("./backends.ts");
    queue ??= await openQueue(platform, backlog, work);
    await within(QUEUE_WAIT_MS, queue.add(keys));
  }

  metrics.queueDepth.watch({ queue: backlog.name }, () => backlog.due().length);
  lifecycle.onStop(async () => {
    stopping.abort();
    await Promise.all(running);
    if (queue) await within(QUEUE_WAIT_MS, queue.close());
  });
  lifecycle.every(POLL_MS, `reach the queue of ${backlog.name}`, offer);
}

function jobSpan(queue: string, key: string): SpanPlan {
  return {
    name: `process ${queue}`,
    kind: SpanKind.CONSUMER,
    attributes: {
      "messaging.system": "bullmq",
      "messaging.operation.name": "process",
      "messaging.operation.type": "process",
      "messaging.destination.name": queue,
      "messaging.message.id": key,
    },
  };
}
