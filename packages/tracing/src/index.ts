export { SpanKind } from "@opentelemetry/api";
export { activeTrace, traceOf } from "./context.ts";
export { natsSpan } from "./messaging.ts";
export { inSpan, markFailed, type SpanPlan, startSpan } from "./spans.ts";
