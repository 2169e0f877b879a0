import { spanIdOf, type TraceContext, traceIdOf } from "@skillplane/contracts";
import { type Logger, pino } from "pino";
import type { Config } from "./config.ts";
import { mapStack } from "./source-maps.ts";

export type { Logger };

/** Logs go to stderr as JSON lines, which leaves stdout to the messages meant for a person. */
export function createLogger(config: Config): Logger {
  return pino(
    {
      level: config.SKILLPLANE_LOG_LEVEL,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }), log: withTraceIds },
      serializers: { err: describeError },
    },
    process.stderr,
  );
}

/** A line that is given a `trace` shows its ids under the names that OpenTelemetry uses in logs. */
function withTraceIds({
  trace,
  ...fields
}: {
  trace?: Partial<TraceContext>;
}): Record<string, unknown> {
  if (!trace?.traceparent) return fields;
  const { traceparent } = trace;
  return { ...fields, trace_id: traceIdOf(traceparent), span_id: spanIdOf(traceparent) };
}

/** Drivers attach rows, queries and whole clients to their errors; none of that belongs in a log. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, code } = error as NodeJS.ErrnoException;
  return { type: name, message, code, stack: mapStack(error) };
}
