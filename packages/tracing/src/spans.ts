import { type Span, type SpanOptions, SpanStatusCode, trace } from "@opentelemetry/api";
import { isProblem, type TraceContext } from "@skillplane/contracts";
import { contextOf } from "./context.ts";

/** A span to start. Its attributes must never hold a user's message, a payload or a token. */
export interface SpanPlan extends SpanOptions {
  name: string;
}

/**
 * The parent is passed in, not taken from `AsyncLocalStorage`. Work here is batched across
 * requests, so the active context would often be another request's, and it slows every promise.
 */
export function startSpan(parent: Partial<TraceContext> | undefined, plan: SpanPlan): Span {
  // Not cached: a tracer obtained before the application's SDK started would record nothing.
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
