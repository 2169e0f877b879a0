import { limits } from "../limits.ts";
import { Problem } from "../problem.ts";

const RESERVED_PREFIXES = ["claude", "anthropic"];

/**
 * The kebab-case name that a spelling stands for, or "" when it has no letter or digit.
 * `debug_test_failure`, `Debug Test Failure` and `DebugTestFailure` give `debug-test-failure`.
 */
export function deriveName(spelling: string): string {
  return spelling
    .normalize("NFKD")
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, "")
    .normalize("NFC")
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, "-")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
}

export function isValidName(name: string): boolean {
  return name !== "" && [...name].length <= limits.nameCharacters && deriveName(name) === name;
}

export function isReservedName(name: string): boolean {
  return RESERVED_PREFIXES.some((prefix) => name.startsWith(prefix));
}

export function checkNewName(name: string, allowReserved: boolean): Problem | undefined {
  if (!isValidName(name)) {
    const detail = `A name may have at most ${limits.nameCharacters} characters.`;
    return new Problem("invalid_input", detail, { name });
  }
  if (isReservedName(name) && !allowReserved) {
    const detail = `Names that start with "claude" or "anthropic" are reserved, as "${name}" is.`;
    return new Problem("reserved_name", detail, { name });
  }
  return undefined;
}
