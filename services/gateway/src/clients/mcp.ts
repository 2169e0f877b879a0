import {
  agentReference,
  formatBytes,
  isProblem,
  limits,
  operations,
  Problem,
  parseInput,
  parseJson,
} from "@skillplane/contracts";
import { mayCall, requireAccess } from "@skillplane/service-kit";
import type { Request, RequestHandler } from "express";
import { z } from "zod";
import { admitted } from "../admitted.ts";
import type { Calls } from "../calls.ts";
import { requestTrace } from "../observing.ts";

const BODY_BYTES = 4 * 1024 * 1024;
/** Far more than any tool takes. The MCP library checks each value on the event loop. */
const BODY_VALUES = 5000;
/**
 * The library writes a reply on the event loop. Any file fits in this, unless it is a large text
 * of control characters, for each of which JSON takes six bytes.
 */
const REPLY_BYTES = 2 * limits.skillBytes;

const query = z.object({ agent: agentReference.optional() });

export function mcpRoute(calls: Calls): RequestHandler {
  return admitted(calls, {
    authorise: (grant, request) => {
      checkOrigin(request);
      // Any token that may select can use every tool, if only without a session.
      requireAccess(grant, operations.select);
    },
    bodyLimit: () => ({
      bytes: BODY_BYTES,
      isJson: true,
      refusal: () => tooLarge("request", BODY_BYTES),
    }),
    answer: async (request, response, { credentials, body }) => {
      const { agent } = parseInput(query, request.query);
      const message = messageIn(body);
      // The library would run a hundred reads at once. No protocol version that we speak has batches.
      if (Array.isArray(message)) {
        throw new Problem("invalid_input", "MCP takes no batch. Send one message in each request.");
      }
      const { answerMcpRequest } = await import("@skillplane/mcp");
      function countReply(bytes: number): void {
        if (bytes > REPLY_BYTES) {
          const refusal = tooLarge("reply", REPLY_BYTES);
          calls.noteRefusal(refusal, credentials.token, { route: "/mcp" });
          throw refusal;
        }
        credentials.countReply?.(bytes);
      }
      const client = calls.client({ ...credentials, countReply }, requestTrace(response));
      const mayUseSessions = mayCall(credentials.grant, operations.getSession);
      await answerMcpRequest({ client, agent, mayUseSessions }, request, response, message);
    },
  });
}

/** Undefined if it is not JSON, which the library refuses in JSON-RPC's own words. */
function messageIn(body: Buffer): unknown {
  try {
    return body.length > 0 ? parseJson(body, BODY_VALUES) : undefined;
  } catch (error) {
    if (isProblem(error, "invalid_input")) return undefined;
    throw error;
  }
}

function tooLarge(what: "request" | "reply", limit: number): Problem {
  const detail = `The ${what} is past the limit of ${formatBytes(limit)} for MCP.`;
  return new Problem("limit_exceeded", detail);
}

/** The transport's specification asks this of every server. Only browsers send the header. */
function checkOrigin({ headers: { origin, host } }: Request): void {
  if (origin === undefined || (URL.canParse(origin) && new URL(origin).host === host)) return;
  throw new Problem("forbidden", "MCP does not answer pages from another origin.");
}
