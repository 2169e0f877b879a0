// The gateway turns REST, WebSocket, MCP and CALIBER requests into calls on the bus, and serves the
// console's files. It has no domain rules. Start at rest/routes.ts, and then calls.ts.

import { API_ROOT, Problem } from "@skillplane/contracts";
import {
  type HttpApp,
  type Platform,
  sendProblem,
  tokenIn,
  toProblem,
} from "@skillplane/service-kit";
import express, { type ErrorRequestHandler, type Response } from "express";
import { sendCaliberError } from "./caliber/errors.ts";
import { CALIBER_ROOT, caliberRoutes } from "./caliber/router.ts";
import { Calls } from "./calls.ts";
import { discoveryRoutes } from "./clients/discovery.ts";
import { mcpRoute } from "./clients/mcp.ts";
import { MCP_PATH, resourceMetadataRoutes, sendWithChallenge } from "./clients/mcp-sign-in.ts";
import { consolePages } from "./console/pages.ts";
import { linkSignIn } from "./console/sign-in.ts";
import { SignInLinks } from "./console/sign-in-links.ts";
import { FailedSignIns } from "./limiting/failed-sign-ins.ts";
import { observeRequest, requestTrace } from "./observing.ts";
import { restRoutes } from "./rest/routes.ts";
import { startSockets } from "./sockets/sockets.ts";

export interface Gateway extends HttpApp {
  /** The path of a link that signs a browser in once, on the authority of this token. */
  signInLink(token: string): string;
}

export async function startGateway(platform: Platform): Promise<Gateway> {
  const links = new SignInLinks();
  const calls = new Calls(platform);
  const failures = new FailedSignIns(platform.config);
  const app = express();
  app.set("trust proxy", failures.isTrustedProxy);
  app.disable("x-powered-by");
  app.disable("etag");
  app.use(observeRequest);
  app.use((_, response, next) => {
    response.set({ "x-content-type-options": "nosniff", "cache-control": "no-store" });
    next();
  });

  app.use(restRoutes(calls));
  app.all(MCP_PATH, mcpRoute(calls));
  app.use(resourceMetadataRoutes(platform.config));
  app.use(discoveryRoutes(calls));
  app.use(caliberRoutes(calls));
  app.post("/sign-in/link", linkSignIn(links, calls));
  app.use(consolePages(platform));

  app.use(({ method }) => {
    const detail = `No ${method} route has this path. ${API_ROOT}/openapi.json lists the routes.`;
    throw new Problem("not_found", detail);
  });
  app.use(MCP_PATH, errorHandler(platform, calls, failures, sendWithChallenge(platform.config)));
  app.use(CALIBER_ROOT, errorHandler(platform, calls, failures, sendCaliberError));
  app.use(errorHandler(platform, calls, failures, sendProblem));
  return {
    onRequest: app,
    signInLink: (token) => links.issue(token, Date.now()),
    ...(await startSockets(platform, calls, failures)),
  };
}

function errorHandler(
  { logger }: Platform,
  calls: Calls,
  failures: FailedSignIns,
  send: (response: Response, problem: Problem) => void,
): ErrorRequestHandler {
  return (error, request, response, _next) => {
    const context = { route: request.route?.path, trace: requestTrace(response) };
    const problem =
      error instanceof URIError
        ? new Problem("invalid_input", "The path holds a malformed percent escape.")
        : toProblem(error, logger, context);
    const sent = failures.count(problem, request);
    const token = response.locals.urlToken ?? tokenIn(request.headers.authorization);
    calls.noteRefusal(sent, token, { method: request.method, ...context });
    send(response, sent);
  };
}
