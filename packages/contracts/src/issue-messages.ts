import type { z } from "zod";

const TYPES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

const FORMATS: Record<string, string> = {
  datetime: "a date and time, as in 2027-01-31T12:00:00Z",
  date: "a date, as in 2027-01-31",
  url: "a URL",
  uuid: "a UUID",
  base64: "base64",
};

const UNITS: Record<string, string> = { string: "character", array: "item" };

/**
 * What is wrong with a value, in words that follow its field's name. A schema's own message comes
 * first, and zod's is used where this has none.
 */
export function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is required";
      return `must be ${TYPES[issue.expected] ?? issue.expected}`;
    case "too_small":
      if (issue.origin in UNITS && issue.minimum === 1) return "must not be empty";
      return describeBound(issue, issue.inclusive ? "at least" : "more than", issue.minimum);
    case "too_big":
      return describeBound(issue, issue.inclusive ? "at most" : "less than", issue.maximum);
    case "invalid_value":
      return `must be ${issue.values.map((value) => JSON.stringify(value)).join(" or ")}`;
    case "invalid_format":
      if (issue.format === "regex") return `must match ${issue.pattern}`;
      return FORMATS[issue.format] && `must be ${FORMATS[issue.format]}`;
    default:
      return undefined;
  }
}

function describeBound(
  { origin, exact }: { origin: string; exact?: boolean },
  comparison: string,
  bound: number | bigint,
): string {
  const amount = `${exact ? "exactly" : comparison} ${bound}`;
  const unit = UNITS[origin];
  return unit ? `must have ${amount} ${unit}${bound === 1 ? "" : "s"}` : `must be ${amount}`;
}
