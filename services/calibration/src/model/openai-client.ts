import OpenAI, { APIConnectionTimeoutError, APIError } from "openai";
import { type ModelEndpoint, ModelFailure, ModelOutage } from "./endpoint.ts";

const MAX_REPLY_BYTES = 1024 * 1024;
const LONGEST_PAUSE_MS = 30_000;
const ERROR_CHARACTERS = 500;
/** These refuse one request, as a content filter does, and another may be answered. */
const BAD_REQUEST_STATUSES = [400, 413, 422];

/** Returns the reply's body. The SDK tries twice more after a time-out, a 429 or a 5xx. */
export async function createCompletion(
  endpoint: ModelEndpoint,
  request: OpenAI.ChatCompletionCreateParamsNonStreaming,
  stopping?: AbortSignal,
): Promise<string> {
  const { url, key, timeoutMs } = endpoint;
  const { origin, pathname, searchParams } = new URL(url);
  const oversized = new AbortController();
  let body = "";

  const client = new OpenAI({
    baseURL: origin + pathname,
    defaultQuery: Object.fromEntries(searchParams),
    apiKey: "set by fetch",
    timeout: timeoutMs,
    logLevel: "off",
    fetch: async (target, init) => {
      // The SDK's own headers describe this machine, and carry any OPENAI_* settings that it has.
      const headers = new Headers({ "content-type": "application/json" });
      if (key) headers.set("authorization", `Bearer ${key}`);
      // Following a redirect would send skills' text to a server that nobody configured.
      const response = await fetch(target, { ...init, headers, redirect: "manual" });
      // Read here, since the SDK limits neither the body's size nor the time that it takes.
      body = await readBody(response, oversized);
      const reply = new Response(body || null, response);
      if (isNotRetryable(reply, body)) reply.headers.set("x-should-retry", "false");
      return reply;
    },
  });

  try {
    const signal = stopping ? AbortSignal.any([oversized.signal, stopping]) : oversized.signal;
    await client.chat.completions.create(request, { signal }).asResponse();
    return body;
  } catch (error) {
    stopping?.throwIfAborted();
    if (oversized.signal.aborted) throw new ModelFailure("The model's reply is larger than 1 MiB.");
    if (error instanceof APIConnectionTimeoutError) {
      throw new ModelOutage(`The model did not answer within ${timeoutMs / 1000} s.`);
    }
    if (!(error instanceof APIError)) throw error;
    if (!error.status)
      throw new ModelOutage("The model could not be reached at SKILLPLANE_MODEL_URL.");
    const summary = `The model's endpoint answered ${error.status}.`;
    const Failure = BAD_REQUEST_STATUSES.includes(error.status) ? ModelFailure : ModelOutage;
    throw new Failure(summary, providerMessage(error, body, key));
  }
}

async function readBody({ body }: Response, oversized: AbortController): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) oversized.abort();
    oversized.signal.throwIfAborted();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** The SDK would retry a spent quota, and wait out a `Retry-After` of any length. */
function isNotRetryable({ headers }: Response, body: string): boolean {
  const after = headers.get("retry-after") ?? "";
  const pauseMs =
    Number(headers.get("retry-after-ms")) || Number(after) * 1000 || Date.parse(after) - Date.now();
  return pauseMs > LONGEST_PAUSE_MS || body.includes('"insufficient_quota"');
}

function providerMessage({ error }: APIError, body: string, key: string | undefined): string {
  const { message } = (error ?? {}) as { message?: unknown };
  const said = typeof message === "string" ? message : body;
  // Any viewer can read this, and providers quote a wrong key, whole or as `sk-ab***yz`.
  return (key ? said.replaceAll(key, "***") : said)
    .slice(0, ERROR_CHARACTERS)
    .replace(/[\w-]*\*{3,}[\w-]*/g, "***")
    .replace(/[\s\p{C}]+/gu, " ")
    .trim();
}
