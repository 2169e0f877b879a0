import { Problem } from "@skillplane/contracts";
import { outageProblem } from "@skillplane/event-store";
import type { Logger } from "../runtime/logger.ts";

/** The one place where an error becomes a reply. A fault's own text stays in the log. */
export function toProblem(error: unknown, logger: Logger, context: object): Problem {
  if (error instanceof Problem) return error;
  const outage = outageProblem(error);
  if (outage) return outage;
  logger.error({ ...context, err: error }, "a request failed");
  return new Problem("internal", "The server failed to answer. Its log has the cause.");
}
