import { type Bus, type Message, problemMessage, type Subscription } from "@skillplane/bus";
import { newTrace, Problem, parseSubject, readCallHeaders, traceIdOf } from "@skillplane/contracts";
import type { Caller } from "../access/caller.ts";
import { bearerToken, type Tokens } from "../access/tokens.ts";
import type { Logger } from "../runtime/logger.ts";
import { toProblem } from "./faults.ts";

export interface EndpointParts {
  bus: Bus;
  tokens: Tokens;
  logger: Logger;
}

export interface Request {
  /** The last token of the subject. */
  name: string;
  message: Message;
  caller: Caller;
  idempotencyKey: string | undefined;
}

/** Serves a subject to callers whose token belongs to the subject's tenant, and to no others. */
export function serveEndpoint(
  { bus, tokens, logger }: EndpointParts,
  pattern: string,
  queue: string,
  answer: (request: Request) => Promise<Message>,
): Promise<Subscription> {
  return bus.serve(pattern, queue, async (subject, message) => {
    const { tenant, name } = parseSubject(subject);
    let traceId: string | undefined;
    try {
      const token = bearerToken(message.headers.authorization);
      const { id: tokenId, ...grant } = await tokens.authenticate(token);
      if (grant.tenant !== tenant) {
        throw new Problem("forbidden", `This token is not for the tenant "${tenant}".`);
      }
      const { idempotencyKey, trace = newTrace() } = readCallHeaders(message.headers);
      traceId = traceIdOf(trace.traceparent);
      const caller = { ...grant, tokenId, token, trace };
      const reply = await answer({ name, message, caller, idempotencyKey });
      logger.debug({ subject, traceId }, "answered");
      return reply;
    } catch (error) {
      const problem = toProblem(error, logger, { subject, traceId });
      logger.debug({ subject, traceId, code: problem.code }, "refused");
      return problemMessage(problem);
    }
  });
}
