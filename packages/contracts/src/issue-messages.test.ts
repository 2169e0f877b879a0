import { expect, test } from "vitest";
import { z } from "zod";
import { parseInput } from "./operation.ts";
import { shortText, timestamp } from "./values.ts";

test.for<[z.ZodType, unknown, string]>([
  [shortText, undefined, "is required"],
  [shortText, 3, "must be text"],
  [shortText, "  ", "must not be empty"],
  [shortText, "x".repeat(257), "must have at most 256 characters"],
  [z.array(shortText).max(1), ["a", "b"], "must have at most 1 item"],
  [z.string().length(4), "abc", "must have exactly 4 characters"],
  [z.int(), 1.5, "must be a whole number"],
  [z.int().min(1), 0, "must be at least 1"],
  [z.number().positive(), 0, "must be more than 0"],
  [z.enum(["on", "off"]), "no", 'must be "on" or "off"'],
  [timestamp, "today", "must be a date and time, as in 2027-01-31T12:00:00Z"],
  [z.string().min(1, "must hold a letter"), "", "must hold a letter"],
])("a refusal says in plain words what is wrong: $2", ([schema, value, message]) => {
  expect(() => parseInput(z.object({ field: schema }), { field: value })).toThrow(
    `field: ${message}`,
  );
});
