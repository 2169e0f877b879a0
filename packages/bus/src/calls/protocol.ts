import { PROBLEM_MEDIA_TYPE, Problem, problemDetails } from "@skillplane/contracts";
import type { Message } from "../bus.ts";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function jsonMessage(value: unknown, headers: Message["headers"] = {}): Message {
  return { headers, body: encoder.encode(JSON.stringify(value)) };
}

export function problemMessage(problem: Problem): Message {
  return jsonMessage(problem, problem.headers);
}

/** Throws the problem that a reply carries, and otherwise gives the reply back. */
export function orThrow(reply: Message): Message {
  if (reply.headers["content-type"] !== PROBLEM_MEDIA_TYPE) return reply;
  throw Problem.fromJSON(problemDetails.parse(readJson(reply.body)));
}

export function readJson(body: Uint8Array): unknown {
  return JSON.parse(decoder.decode(body));
}
