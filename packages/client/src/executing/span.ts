import { type Span, trace } from "@opentelemetry/api";
import { errorType } from "@skillplane/contracts";
import { markFailed } from "@skillplane/tracing";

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
      markFailed(span, errorTypeOf(error) ?? "_OTHER");
      throw error;
    } finally {
      span.end();
    }
  });
}

export function errorTypeOf(error: unknown): string | undefined {
  return error instanceof Error ? errorType.safeParse(error.name).data : undefined;
}
