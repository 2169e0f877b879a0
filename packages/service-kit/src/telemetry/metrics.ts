import { Counter, Gauge, Histogram } from "prom-client";

// Every label's values come from the code, never from a request. So the series are few, and they
// name no tenant and no skill.

const REQUEST_SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30];

type Labels<Name extends string> = Record<Name, string>;

/** A gauge whose values are asked for at each scrape, so that keeping them costs nothing. */
class CallbackGauge<Name extends string = never> {
  readonly #sources = new Map<string, [Labels<Name>, () => number]>();

  constructor(options: { name: string; help: string; labelNames?: Name[] }) {
    const gauge: Gauge<Name> = new Gauge({
      ...options,
      collect: () => {
        // Otherwise a gauge without labels would report 0 in a process that has no source for it.
        gauge.remove({});
        for (const [labels, read] of this.#sources.values()) gauge.set(labels, read());
      },
    });
  }

  /** Replaces an earlier source with these labels, such as that of a start that failed. */
  watch(labels: Labels<Name>, read: () => number): void {
    this.#sources.set(JSON.stringify(labels), [labels, read]);
  }
}

export const metrics = {
  requests: new Counter({
    name: "skillplane_requests_total",
    help: "Operations answered, by problem code or ok.",
    labelNames: ["service", "operation", "code"],
  }),
  requestSeconds: new Histogram({
    name: "skillplane_request_duration_seconds",
    help: "How long a service took to answer an operation.",
    labelNames: ["service", "operation"],
    buckets: REQUEST_SECONDS,
  }),
  httpRequests: new Counter({
    name: "skillplane_http_requests_total",
    help: "HTTP requests to the gateway.",
    labelNames: ["route", "status"],
  }),
  httpSeconds: new Histogram({
    name: "skillplane_http_request_duration_seconds",
    help: "How long the gateway took to answer an HTTP request.",
    labelNames: ["route"],
    buckets: REQUEST_SECONDS,
  }),
  eventsAppended: new Counter({
    name: "skillplane_events_appended_total",
    help: "Events that this process appended to a log.",
    labelNames: ["type"],
  }),
  jobSeconds: new Histogram({
    name: "skillplane_job_duration_seconds",
    help: "How long a worker spent on one attempt at a job.",
    labelNames: ["queue", "outcome"],
    buckets: [0.1, 0.5, 2, 10, 30, 120, 600],
  }),
  projectionLag: new CallbackGauge({
    name: "skillplane_projection_lag_seconds",
    help: "How long ago a projection last had all of the log.",
    labelNames: ["projection"],
  }),
  relayLag: new CallbackGauge({
    name: "skillplane_relay_lag_seconds",
    help: "How long ago an event stream last had all of its log.",
    labelNames: ["stream"],
  }),
  queueDepth: new CallbackGauge({
    name: "skillplane_queue_depth",
    help: "Jobs that are waiting or running. Every replica reports the whole queue.",
    labelNames: ["queue"],
  }),
  indexSkills: new CallbackGauge({
    name: "skillplane_index_skills",
    help: "Skills in the selection index, over all tenants.",
  }),
  encoderState: new CallbackGauge({
    name: "skillplane_encoder_state",
    help: "1 for the state that this process's encoder is in, and 0 for the others.",
    labelNames: ["state"],
  }),
  encoded: new Counter({
    name: "skillplane_encoder_texts_total",
    help: "Texts that this process encoded.",
    labelNames: ["kind"],
  }),
  pendingTexts: new CallbackGauge({
    name: "skillplane_encoder_pending_texts",
    help: "Texts of skills and scenarios that are waiting for their vectors.",
  }),
  fallbacks: new Counter({
    name: "skillplane_encoder_fallbacks_total",
    help: "Selections answered from words though the encoder is on.",
    labelNames: ["reason"],
  }),
  busConnected: new CallbackGauge({
    name: "skillplane_bus_connected",
    help: "1 while the process is connected to the bus.",
  }),
};

export function secondsSince(performanceTime: number): number {
  return (performance.now() - performanceTime) / 1000;
}
