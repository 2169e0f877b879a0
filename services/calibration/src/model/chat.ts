import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "@skillplane/service-kit";
import { z } from "zod";

const RETRIES = 2;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;
const MAX_REPLY_BYTES = 1024 * 1024;

export interface Endpoint {
  url: string;
  model: string;
  key: string | undefined;
  timeoutMs: number;
  /** What one round of a job may use. */
  tokens: number;
}

/** Why the model gave no usable answer. The message is shown with the job. */
export class ModelFailure extends Error {}

export interface ChatReply {
  status: number;
  body: string;
}

const quotaError = z.object({ error: z.object({ code: z.literal("insufficient_quota") }) });

export function endpointOf(config: Config): Endpoint | undefined {
  const { SKILLPLANE_MODEL_URL: url, SKILLPLANE_MODEL: model } = config;
  if (url === undefined || model === undefined) return undefined;
  const { SKILLPLANE_MODEL_KEY: key, SKILLPLANE_MODEL_TOKENS: tokens } = config;
  const timeoutMs = Math.ceil(config.SKILLPLANE_MODEL_TIMEOUT_SECONDS * 1000);
  return { url, model, key, timeoutMs, tokens };
}

/** Posts a chat completion, and tries again after a failure that may pass. */
export async function postChat(endpoint: Endpoint, request: object): Promise<ChatReply> {
  for (let retry = 0; ; retry++) {
    let pauseMs = FIRST_PAUSE_MS * 2 ** retry;
    try {
      const response = await post(endpoint, request);
      const reply = { status: response.status, body: await readBody(response) };
      if (retry === RETRIES || !mayPass(reply)) return reply;
      pauseMs = requestedPause(response.headers) ?? pauseMs;
      if (pauseMs > LONGEST_PAUSE_MS) return reply;
    } catch (error) {
      if (error instanceof ModelFailure) throw error;
      if (retry === RETRIES) throw unanswered(error, endpoint);
    }
    await sleep(pauseMs);
  }
}

export function parseOrNothing<Value>(schema: z.ZodType<Value>, json: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function post(endpoint: Endpoint, request: object): Promise<Response> {
  const { model, key, timeoutMs } = endpoint;
  const url = new URL(endpoint.url);
  url.pathname = url.pathname.replace(/\/?$/, "/chat/completions");
  return fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body: JSON.stringify({ model, ...request }),
    // Skills' text goes to the configured endpoint and nowhere else.
    redirect: "manual",
    signal: AbortSignal.timeout(timeoutMs),
  });
}

async function readBody({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new ModelFailure("The model's reply is larger than 1 MiB.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function mayPass({ status, body }: ChatReply): boolean {
  if (status === 429) return parseOrNothing(quotaError, body) === undefined;
  return status === 408 || status === 409 || status >= 500;
}

function requestedPause(headers: Headers): number | undefined {
  const after = headers.get("retry-after") ?? "";
  return [
    Number.parseFloat(headers.get("retry-after-ms") ?? ""),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ].find((milliseconds) => milliseconds >= 0);
}

function unanswered(error: unknown, { timeoutMs }: Endpoint): ModelFailure {
  return new ModelFailure(
    error instanceof Error && error.name === "TimeoutError"
      ? `The model did not answer within ${timeoutMs / 1000} s.`
      : "The model could not be reached at SKILLPLANE_MODEL_URL.",
    { cause: error },
  );
}
