import type { EventSink, OutgoingEvent } from "@skillplane/bus";
import { subjects } from "@skillplane/contracts";
import type { EventLog, StoredEvent } from "@skillplane/event-store";
import { natsSpan, type SpanPlan } from "@skillplane/tracing";
import { metrics } from "../telemetry/metrics.ts";
import { LagTracker } from "./lag-tracker.ts";

interface ObservedProjection {
  /** The log for the projection to read. */
  log: EventLog;
  /** Runs the work that applies a page. */
  applying(page: StoredEvent[], work: () => void | Promise<void>): Promise<void>;
}

/** Wraps a projection, in memory or in tables, to report its lag as a metric and its work as spans. */
export function observeProjection(name: string, log: EventLog): ObservedProjection {
  const lag = new LagTracker();
  metrics.projectionLag.watch({ projection: name }, () => lag.lagSeconds);

  return {
    log: {
      append: log.append.bind(log),
      readStream: log.readStream.bind(log),
      onAppend: log.onAppend.bind(log),
      read: async (options) => {
        const began = Date.now();
        const page = await log.read(options);
        if (page.atEnd && page.events.length === 0) lag.wasCurrentAt(began);
        return page;
      },
    },
    applying: async (page, work) => {
      const began = Date.now();
      await work();
      const events = page.map(({ id, type, time, metadata }) => ({
        id,
        type,
        time,
        traceparent: metadata.traceparent,
      }));
      lag.handled(events, began, ({ id, type }) => ({
        name: `project ${name}`,
        attributes: { "cloudevents.event_id": id, "cloudevents.event_type": type },
      }));
    },
  };
}

/**
 * Wraps the relay's sink to report its lag and its spans. Where replicas race to publish the same
 * events, only the one that wins records spans.
 */
export function observeRelay(sink: EventSink): EventSink {
  return {
    open: (context) => {
      const publisher = sink.open(context);
      const lag = new LagTracker();
      metrics.relayLag.watch({ stream: context.stream.name }, () => lag.lagSeconds);
      return {
        position: () => publisher.position(),
        forget: () => publisher.forget(),
        publish: async (page) => {
          const began = Date.now();
          const outcome = await publisher.publish(page);
          if (outcome === "overtaken") return outcome;
          if (page.atEnd) lag.wasCurrentAt(began);
          const events = page.events.map((event) => ({
            event,
            time: event.cloudEvent.time,
            traceparent: event.cloudEvent.traceparent as string | undefined,
          }));
          lag.handled(events, began, ({ event }) => sendSpan(event));
          return outcome;
        },
      };
    },
  };
}

function sendSpan({ subject, cloudEvent }: OutgoingEvent): SpanPlan {
  const plan = natsSpan("send", subject, subjects.event("{tenant}", cloudEvent.type));
  return { ...plan, attributes: { ...plan.attributes, "messaging.message.id": cloudEvent.id } };
}
