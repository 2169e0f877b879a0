import {
  type Context,
  createTraceState,
  isSpanContextValid,
  ROOT_CONTEXT,
  type Span,
  trace,
} from "@opentelemetry/api";
import { spanIdOf, type TraceContext, traceIdOf } from "@skillplane/contracts";

/** The trace of the application's active span, if it has a tracer and a span. */
export function activeTrace(): TraceContext | undefined {
  const span = trace.getActiveSpan();
  return span && traceOf(span);
}

/** With no SDK loaded, this gives the parent's context, or undefined for a root span. */
export function traceOf(span: Span): TraceContext | undefined {
  const context = span.spanContext();
  if (!isSpanContextValid(context)) return undefined;
  const flags = context.traceFlags.toString(16).padStart(2, "0");
  const traceparent = `00-${context.traceId}-${context.spanId}-${flags}`;
  const tracestate = context.traceState?.serialize();
  return tracestate ? { traceparent, tracestate } : { traceparent };
}

export function contextOf(parent: Partial<TraceContext> | undefined): Context {
  if (!parent?.traceparent) return ROOT_CONTEXT;
  const { traceparent, tracestate } = parent;
  return trace.setSpanContext(ROOT_CONTEXT, {
    traceId: traceIdOf(traceparent),
    spanId: spanIdOf(traceparent),
    traceFlags: Number.parseInt(traceparent.slice(-2), 16),
    traceState: tracestate ? createTraceState(tracestate) : undefined,
  });
}
