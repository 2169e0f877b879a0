// OpenTelemetry spans, whose parent is always passed in explicitly. Start at `inSpan`, in spans.ts.

export { SpanKind } from "@opentelemetry/api";
export { activeTrace, traceOf } from "./context.ts";
export { natsSpan } from "./messaging.ts";
export { inSpan, markFailed, type SpanPlan, startSpan } from "./spans.ts";
