import { limits } from "./limits.ts";
import { Problem } from "./problem.ts";

const decoder = new TextDecoder("utf-8", { fatal: true });

/** Parses a request body. An empty one is an empty object. */
export function parseJson(bytes: Uint8Array): unknown {
  if (bytes.length === 0) return {};
  let value: unknown;
  try {
    value = JSON.parse(decoder.decode(bytes));
  } catch {
    // The parser's own message quotes the input, which may be an end user's text.
    throw new Problem("invalid_input", "The request body is not valid JSON in UTF-8.");
  }
  if (nestsDeeperThan(value, limits.nestingDepth)) {
    throw new Problem(
      "limit_exceeded",
      `The request body is past the limit of ${limits.nestingDepth} levels of JSON nesting.`,
    );
  }
  return value;
}

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsDeeperThan(child, levels - 1));
}
