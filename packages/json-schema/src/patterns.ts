import { limits, Problem } from "@skillplane/contracts";
import type { CodeOptions } from "ajv";
import { RE2JS } from "re2js";
import type { Meter } from "./meter.ts";

/** At worst, a match visits each instruction of the pattern for each character. */
const VISITS_PER_STEP = 4;

/** Runs one schema's patterns in linear time, and charges them to its meter. */
export function patternEngine(meter: Meter): NonNullable<CodeOptions["regExp"]> {
  const compiled = new Map<string, RE2JS>();
  let instructions = 0;

  function programOf(pattern: string): RE2JS {
    const known = compiled.get(pattern);
    if (known) return known;
    const program = compilePattern(pattern);
    instructions += program.programSize();
    if (instructions > limits.patternInstructions) {
      throw new Problem(
        "invalid_contract",
        `The patterns are past the limit of ${limits.patternInstructions} instructions. Use maxLength instead of long repeats.`,
      );
    }
    compiled.set(pattern, program);
    return program;
  }

  function engine(pattern: string): { test(text: string): boolean; toString(): string } {
    const program = programOf(pattern);
    return {
      test: (text) => {
        meter.spend(1 + (program.programSize() * text.length) / VISITS_PER_STEP);
        return program.test(text);
      },
      // ajv tells patterns apart by this.
      toString: () => pattern,
    };
  }
  return Object.assign(engine, { code: "re2js" });
}

function compilePattern(pattern: string): RE2JS {
  if (pattern.length > limits.patternCharacters) {
    const message = `A pattern is past the limit of ${limits.patternCharacters} characters. Shorten it.`;
    throw new Problem("invalid_contract", message);
  }
  try {
    return RE2JS.compile(RE2JS.translateRegExp(pattern));
  } catch {
    throw new Problem(
      "invalid_contract",
      `The pattern ${JSON.stringify(pattern)} is not valid RE2 syntax, which has no lookaround, backreferences or repeats past 1000.`,
    );
  }
}
