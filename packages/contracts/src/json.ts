import { limits } from "./limits.ts";
import { Problem } from "./problem.ts";
import { decodeUtf8 } from "./utf8.ts";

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
  // Check the limits first: parsing a body full of `{}` takes 30 times its size in memory.
  const refusal = new JsonMeter(maxValues).read(bytes);
  if (refusal) throw refusal;
  const text = decodeUtf8("The request body", bytes);
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the input, which may be an end user's text.
    throw new Problem("invalid_input", "The request body is not valid JSON.");
  }
}

/** For a text that may well not be JSON, such as a proxy's reply or a model's answer. */
export function jsonOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Checks a JSON text against the limits on values and nesting as it streams in, without parsing it. */
export class JsonMeter {
  readonly #maxValues: number;
  #values = 1;
  #depth = 0;
  #isJustOpened = false;
  #isInString = false;
  #isEscaped = false;

  constructor(maxValues: number = limits.jsonValues) {
    this.#maxValues = maxValues;
  }

  /** Reads the next chunk. Returns a refusal once the text so far exceeds a limit. */
  read(bytes: Uint8Array): Problem | undefined {
    const limit = this.limitPassedBy(bytes);
    if (!limit) return undefined;
    return new Problem("limit_exceeded", `The request body is past the limit of ${limit}.`, {
      limit,
    });
  }

  /** As `read`, but it only names the limit. */
  limitPassedBy(bytes: Uint8Array): string | undefined {
    for (
      let at = this.#skipString(bytes, 0);
      at < bytes.length;
      at = this.#skipString(bytes, at + 1)
    ) {
      const byte = bytes[at] as number;
      if (byte <= SPACE) continue;
      const closes = byte === RIGHT_BRACKET || byte === RIGHT_BRACE;
      // A list or object has one value more than it has commas, unless it is empty.
      if (byte === COMMA || (this.#isJustOpened && !closes)) this.#values++;
      this.#isJustOpened = byte === LEFT_BRACKET || byte === LEFT_BRACE;
      this.#isInString = byte === QUOTE;
      if (this.#isJustOpened) this.#depth++;
      else if (closes) this.#depth--;

      if (this.#values > this.#maxValues) return `${this.#maxValues} JSON values`;
      if (this.#depth > limits.nestingDepth) return `${limits.nestingDepth} levels of JSON nesting`;
    }
    return undefined;
  }

  /** The first place, from `start` on, that is outside any string. */
  #skipString(bytes: Uint8Array, start: number): number {
    if (!this.#isInString) return start;
    let at = this.#isEscaped ? start + 1 : start;
    while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
    this.#isEscaped = at > bytes.length;
    this.#isInString = at >= bytes.length;
    return at + 1;
  }
}
