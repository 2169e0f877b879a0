import { agentReference, Problem, parseInput } from "@skillplane/contracts";
import { bearerToken } from "@skillplane/service-kit";
import type { Request, RequestHandler } from "express";
import { z } from "zod";
import { admitted } from "../admitted.ts";
import type { Calls } from "../calls.ts";
import { requestTrace } from "../observing.ts";

/** The most that the MCP library reads. */
const BODY_BYTES = 4 * 1024 * 1024;

const query = z.object({ agent: agentReference.optional() });

export function mcpRoute(calls: Calls): RequestHandler {
  return admitted(async (request, response, holdBody) => {
    checkOrigin(request);
    const credentials = await calls.authenticate(bearerToken(request.headers.authorization));
    holdBody(BODY_BYTES);
    const { agent } = parseInput(query, request.query);
    const { answerMcpRequest } = await import("@skillplane/mcp");
    const client = calls.client(credentials, requestTrace(response));
    await answerMcpRequest({ client, agent }, request, response);
  });
}

/** The transport's specification asks this of every server. Only browsers send the header. */
function checkOrigin({ headers: { origin, host } }: Request): void {
  if (origin === undefined || (URL.canParse(origin) && new URL(origin).host === host)) return;
  throw new Problem("forbidden", "MCP does not answer pages from another origin.");
}
