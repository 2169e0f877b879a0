import type { RequestListener } from "node:http";
import { orRefuse, Problem } from "@skillplane/contracts";
import { collectDefaultMetrics, register } from "prom-client";
import { requireScope } from "../access/caller.ts";
import { RefusalLog } from "../access/refusal-log.ts";
import { bearerToken, hashToken, tokenIn } from "../access/tokens.ts";
import { toProblem } from "../operations/faults.ts";
import type { Platform } from "../platform.ts";
import { sendProblem } from "../runtime/http-port.ts";
import { metrics } from "./metrics.ts";

/** Sampling more often would keep an idle process awake. */
const EVENT_LOOP_SAMPLE_MS = 50;

/** Answers `/metrics`. They cover every tenant, so no tenant's own token may read them. */
export function metricsRoute({ config, tokens, bus, logger }: Platform): RequestListener {
  // The platform may be opened twice in one process, and metrics can be registered only once.
  if (!register.getSingleMetric("process_cpu_seconds_total")) {
    collectDefaultMetrics({ eventLoopMonitoringPrecision: EVENT_LOOP_SAMPLE_MS });
  }
  metrics.busConnected.watch({}, () => Number(bus.connected));
  const refusals = new RefusalLog(logger, tokens);

  function authorise(token: string): void {
    const expected = config.SKILLPLANE_METRICS_TOKEN;
    // Comparing hashes keeps the time taken from telling how much of a guess was right.
    if (expected && hashToken(token) === hashToken(expected)) return;
    if (!tokens.recordOf(token)) {
      const detail = "Metrics need the token in SKILLPLANE_METRICS_TOKEN, or an owner token.";
      throw new Problem("unauthenticated", detail);
    }
    requireScope(orRefuse(tokens.check(token)), "owner", "Reading metrics");
  }

  return async (request, response) => {
    try {
      authorise(bearerToken(request.headers.authorization));
      const text = await register.metrics();
      response.writeHead(200, { "content-type": register.contentType }).end(text);
    } catch (error) {
      const context = { route: "/metrics" };
      const problem = toProblem(error, logger, context);
      refusals.note(problem, tokenIn(request.headers.authorization), context);
      sendProblem(response, problem);
    }
  };
}
