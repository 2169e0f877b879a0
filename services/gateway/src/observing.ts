import { readTrace, type TraceContext } from "@skillplane/contracts";
import { metrics, secondsSince } from "@skillplane/service-kit";
import { markFailed, SpanKind, startSpan, traceOf } from "@skillplane/tracing";
import type { NextFunction, Request, Response } from "express";

/** The status that proxies record when the client leaves before the answer. */
const CLIENT_LEFT = 499;

/** Traces and counts each request by its route pattern, since the path may hold a token. */
export function observeRequest(request: Request, response: Response, next: NextFunction): void {
  const began = performance.now();
  const { method } = request;
  const span = startSpan(readTrace(request.headers), {
    name: method,
    kind: SpanKind.SERVER,
    attributes: { "http.request.method": method, "url.scheme": request.protocol },
  });
  response.locals.trace = traceOf(span);

  response.once("close", () => {
    const path: string | undefined = request.route?.path.toString();
    const route = path ? `${method} ${path}` : "other";
    const status = response.headersSent ? response.statusCode : CLIENT_LEFT;
    if (path) span.updateName(route);
    span.setAttributes({ "http.route": path, "http.response.status_code": status });
    if (status >= 500) markFailed(span, String(status));
    span.end();
    metrics.httpRequests.inc({ route, status });
    metrics.httpSeconds.observe({ route }, secondsSince(began));
  });
  next();
}

/** The trace that the calls made for a request continue. */
export function requestTrace(response: Response): TraceContext | undefined {
  return response.locals.trace;
}
