import {
  API_ROOT,
  callHeaders,
  isJsonObject,
  jsonOrUndefined,
  type Operation,
  Problem,
  pathFields,
  problemDetails,
  sendsJsonBody,
} from "@skillplane/contracts";
import { type Client, clientOver } from "./client.ts";

export interface HttpClientOptions {
  /** The gateway, such as `http://127.0.0.1:4280`. */
  url: string;
  token: string;
}

export function createClient({ url, token }: HttpClientOptions): Client {
  const root = url.replace(/\/+$/, "") + API_ROOT;

  return clientOver(async (operation, input, options) => {
    const { target, body } = encode(operation, input);
    const timeoutMs = options.timeoutMs ?? operation.timeoutMs;
    const request = new Request(root + target, {
      method: operation.http.method,
      headers: {
        ...callHeaders(options),
        ...(body !== undefined && { "content-type": "application/json" }),
        accept: "application/json",
        authorization: `Bearer ${token}`,
      },
      body,
    });

    const signal = AbortSignal.timeout(timeoutMs);
    let response: Response;
    let text: string;
    try {
      response = await fetch(request, { signal });
      text = await response.text();
    } catch (error) {
      throw signal.aborted
        ? new Problem("timeout", `${url} did not answer within ${timeoutMs} ms.`)
        : new Problem("unavailable", `Cannot reach Skillplane at ${url}.`, {
            noServer: findsNoServer(error),
          });
    }
    return decode(response, text, url);
  });
}

/** Whether nothing listens there, as opposed to a broken connection. False in a browser. */
function findsNoServer(error: unknown): boolean {
  const { cause } = error as { cause?: { code?: string } };
  return cause?.code === "ECONNREFUSED" || cause?.code === "ENOTFOUND";
}

function encode(
  operation: Operation,
  input: Record<string, unknown>,
): { target: string; body?: string } {
  const rest = { ...input };
  let path = operation.http.path;
  for (const field of pathFields(operation)) {
    const value = String(input[field] ?? "");
    // A URL cannot hold these as a segment: the request would go to another route.
    if (["", ".", ".."].includes(value)) {
      throw new Problem("invalid_input", `${field}: must not be "${value}".`);
    }
    path = path.replace(`{${field}}`, encodeURIComponent(value.toWellFormed()));
    delete rest[field];
  }
  if (sendsJsonBody(operation)) return { target: path, body: JSON.stringify(rest) };

  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(rest)) {
    for (const item of [value ?? []].flat()) query.append(name, String(item));
  }
  return { target: query.size > 0 ? `${path}?${query}` : path };
}

function decode(response: Response, text: string, url: string): Record<string, unknown> {
  const type = response.headers.get("content-type") ?? "";
  const body = jsonOrUndefined(text);
  if (response.ok && type.startsWith("application/json") && isJsonObject(body)) return body;
  if (type.startsWith("application/problem+json")) {
    const details = problemDetails.safeParse(body);
    if (details.success) throw Problem.fromJSON(details.data);
  }
  // A proxy in front of a busy server answers like this, and so does a wrong address.
  const { status, headers } = response;
  throw new Problem("unavailable", `${url} answered ${status}, and not as Skillplane.`, {
    noServer: status < 500 && status !== 408 && status !== 429,
    retryAfter: Number(headers.get("retry-after")) || undefined,
  });
}
