import { isSpanContextValid, type Span, SpanStatusCode, trace } from "@opentelemetry/api";
import { errorType } from "@skillplane/contracts";

const TOOL = "skill";

/** Runs the work in a span of the application's own tracer. Without one, that costs nothing. */
export function inSkillSpan<Result>(
  skill: string,
  work: (span: Span) => Promise<Result>,
): Promise<Result> {
  const attributes = {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": TOOL,
    "gen_ai.skill.name": skill,
  };
  const tracer = trace.getTracer("skillplane");
  return tracer.startActiveSpan(`execute_tool ${TOOL} ${skill}`, { attributes }, async (span) => {
    try {
      return await work(span);
    } catch (error) {
      // Not `recordException`: a message may hold an end user's text.
      span.setStatus({ code: SpanStatusCode.ERROR });
      span.setAttribute("error.type", errorTypeOf(error) ?? "_OTHER");
      throw error;
    } finally {
      span.end();
    }
  });
}

/** Undefined when nothing traces. */
export function traceparentOf(span: Span): string | undefined {
  const context = span.spanContext();
  if (!isSpanContextValid(context)) return undefined;
  const flags = context.traceFlags.toString(16).padStart(2, "0");
  return `00-${context.traceId}-${context.spanId}-${flags}`;
}

export function errorTypeOf(error: unknown): string | undefined {
  return error instanceof Error ? errorType.safeParse(error.name).data : undefined;
}
