import { type Span, type SpanOptions, SpanStatusCode, trace } from "@opentelemetry/api";
import { isProblem, type TraceContext } from "@skillplane/contracts";
import { contextOf } from "./context.ts";

/** Names, ids and numbers only: never a message, a payload or a token. */
export interface SpanPlan extends SpanOptions {
  name: string;
}

/**
 * The parent is always given, and never taken from ambient state. Work here is batched across
 * requests, so ambient state would often be another request's, and keeping it slows every promise.
 */
export function startSpan(parent: Partial<TraceContext> | undefined, plan: SpanPlan): Span {
  // Asked for each time: a tracer kept from before an application's SDK started would stay inert.
  return trace.getTracer("skillplane").startSpan(plan.name, plan, contextOf(parent));
}

export async function inSpan<Result>(
  parent: Partial<TraceContext> | undefined,
  plan: SpanPlan,
  work: (span: Span) => Promise<Result>,
): Promise<Result> {
  const span = startSpan(parent, plan);
  try {
    return await work(span);
  } catch (error) {
    markFailed(span, isProblem(error) ? error.code : "internal");
    throw error;
  } finally {
    span.end();
  }
}

/** Takes the kind of error alone, since its message may quote the input. */
export function markFailed(span: Span, errorType: string): void {
  span.setStatus({ code: SpanStatusCode.ERROR });
  span.setAttribute("error.type", errorType);
}
