import { type Bus, type Message, problemMessage, type Subscription } from "@skillplane/bus";
import {
  newTrace,
  Problem,
  parseSubject,
  readIdempotencyKey,
  readTrace,
  subjects,
  type TraceContext,
} from "@skillplane/contracts";
import { markFailed, natsSpan, startSpan, traceOf } from "@skillplane/tracing";
import type { Caller } from "../access/caller.ts";
import { RateLimit } from "../access/rate-limit.ts";
import { RefusalLog } from "../access/refusal-log.ts";
import { bearerToken, type Tokens, tokenIn } from "../access/tokens.ts";
import { Admission, type ReserveBytes } from "../runtime/admission.ts";
import type { Logger } from "../runtime/logger.ts";
import { metrics, secondsSince } from "../telemetry/metrics.ts";
import { toProblem } from "./faults.ts";

export interface EndpointParts {
  bus: Bus;
  tokens: Tokens;
  logger: Logger;
  /** For each token. */
  requestsPerMinute: number;
}

export interface Request {
  message: Message;
  caller: Caller;
  idempotencyKey: string | undefined;
  reserve: ReserveBytes;
}

/** A service's operations, by the name that ends their bus subject. */
export type Responders = ReadonlyMap<string, (request: Request) => Promise<Message>>;

/** Serves a service's subjects to callers whose token is of the subject's tenant, and no others. */
export function serveEndpoint(
  { bus, tokens, logger, requestsPerMinute }: EndpointParts,
  service: string,
  answers: Responders,
): Promise<Subscription> {
  const limit = new RateLimit(requestsPerMinute, `requests a minute to ${service} for one token`);
  const admission = new Admission(`The ${service} service`);
  const refusals = new RefusalLog(logger, tokens);

  async function answer(
    { tenant, name }: { tenant: string; name: string },
    message: Message,
    trace: TraceContext,
  ): Promise<Message> {
    const token = bearerToken(message.headers.authorization);
    const { id: tokenId, ...grant } = await tokens.authenticate(token);
    if (grant.tenant !== tenant) {
      throw new Problem("forbidden", `This token is not for the tenant "${tenant}".`);
    }
    const refusal = limit.take(tokenId);
    if (refusal) throw refusal;
    const known = answers.get(name);
    if (!known)
      throw new Problem("not_found", `The ${service} service has no operation "${name}".`);
    const caller = { tokenId, token, trace, ...grant };
    const idempotencyKey = readIdempotencyKey(message.headers);
    return admission.run(tenant, (reserve) => {
      reserve(message.body.length);
      return known({ message, caller, idempotencyKey, reserve });
    });
  }

  return bus.serve(subjects.request("*", service, "*"), service, async (subject, message) => {
    const began = performance.now();
    const target = parseSubject(subject);
    // Anyone on the bus can make up an operation's name, and each name would add a metric series.
    const operation = answers.has(target.name) ? target.name : "unknown";
    const template = subjects.request("{tenant}", service, operation);
    const span = startSpan(readTrace(message.headers), natsSpan("process", subject, template));
    const trace = traceOf(span) ?? newTrace();
    let code = "ok";
    try {
      return await answer(target, message, trace);
    } catch (error) {
      const problem = toProblem(error, logger, { subject, trace });
      code = problem.code;
      markFailed(span, code);
      refusals.note(problem, tokenIn(message.headers.authorization), { service, operation, trace });
      return problemMessage(problem);
    } finally {
      span.end();
      metrics.requests.inc({ service, operation, code });
      metrics.requestSeconds.observe({ service, operation }, secondsSince(began));
      logger.debug({ subject, trace, code }, "answered");
    }
  });
}
