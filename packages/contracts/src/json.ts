import { limits } from "./limits.ts";
import { Problem } from "./problem.ts";

const decoder = new TextDecoder("utf-8", { fatal: true });

const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const BACKSLASH = 0x5c;
const LEFT_BRACKET = 0x5b;
const RIGHT_BRACKET = 0x5d;
const LEFT_BRACE = 0x7b;
const RIGHT_BRACE = 0x7d;

/** Parses a request body. An empty one is an empty object. */
export function parseJson(bytes: Uint8Array, maxValues: number = limits.jsonValues): unknown {
  if (bytes.length === 0) return {};
  // Before parsing, which takes some 30 times the bytes in memory when they are all `{}`.
  const limit = limitPassedBy(bytes, maxValues);
  if (limit) {
    throw new Problem("limit_exceeded", `The request body is past the limit of ${limit}.`, {
      limit,
    });
  }
  try {
    return JSON.parse(decoder.decode(bytes));
  } catch {
    // The parser's own message quotes the input, which may be an end user's text.
    throw new Problem("invalid_input", "The request body is not valid JSON in UTF-8.");
  }
}

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Names the limit on values or on nesting that a JSON text passes, without building any of it. */
export function limitPassedBy(bytes: Uint8Array, maxValues: number): string | undefined {
  let values = 1;
  let depth = 0;
  let isJustOpened = false;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (byte <= SPACE) continue;
    const closes = byte === RIGHT_BRACKET || byte === RIGHT_BRACE;
    // A list or object has one value more than it has commas, unless it is empty.
    if (byte === COMMA || (isJustOpened && !closes)) values++;
    isJustOpened = byte === LEFT_BRACKET || byte === LEFT_BRACE;
    if (isJustOpened) depth++;
    else if (closes) depth--;
    else if (byte === QUOTE) at = closingQuote(bytes, at);

    if (values > maxValues) return `${maxValues} JSON values`;
    if (depth > limits.nestingDepth) return `${limits.nestingDepth} levels of JSON nesting`;
  }
  return undefined;
}

function closingQuote(bytes: Uint8Array, opening: number): number {
  let at = opening + 1;
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
  return at;
}
