import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { BusLogger } from "../logger.ts";
import type { EventSink, EventSource, EventStream } from "./events.ts";

const pageSize = 256;
const backoffMs = 20;

export interface RelayOptions {
  sink: EventSink;
  stream: EventStream;
  source: EventSource;
  logger: BusLogger;
  /** How often the log is polled without a `wake`, which is also how soon a failure is retried. */
  pollMs?: number;
}

export interface Relay {
  /** Says that the log has grown. */
  wake(): void;
  stop(): Promise<void>;
}

/** Copies the log to the sink, in order. Any number of relays may share a sink. */
export function startRelay({ sink, stream, source, logger, pollMs = 1000 }: RelayOptions): Relay {
  const stopping = new AbortController();
  const { signal } = stopping;
  const publisher = sink.open({ stream, source, logger, signal });
  let running: Promise<void> | undefined;
  let isWanted = false;
  let isFailing = false;

  async function catchUp(): Promise<void> {
    while (!signal.aborted) {
      const page = await source.read(await publisher.position(), pageSize);
      if (!page) return publisher.forget();
      const outcome = await publisher.publish(page);
      if (page.atEnd && page.events.length === 0) return;
      await (outcome === "overtaken" ? sleep(backoffMs) : nextTurn());
    }
  }

  async function run(): Promise<void> {
    while (isWanted && !signal.aborted) {
      isWanted = false;
      try {
        await catchUp();
        if (isFailing) logger.info({ stream: stream.name }, "Relaying events again");
        isFailing = false;
      } catch (err) {
        if (!isFailing && !signal.aborted) {
          logger.error(
            { err, stream: stream.name },
            "Cannot relay events; they stay in the log until a retry succeeds",
          );
        }
        isFailing = true;
      }
    }
    running = undefined;
  }

  function wake(): void {
    if (signal.aborted) return;
    isWanted = true;
    running ??= run();
  }

  const poll = setInterval(wake, pollMs).unref();
  wake();

  return {
    wake,
    async stop(): Promise<void> {
      clearInterval(poll);
      stopping.abort();
      await running;
    },
  };
}
