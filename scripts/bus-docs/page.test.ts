import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { notation } from "./notation.ts";
import { PAGE, renderPage } from "./page.ts";

test("docs/bus.md agrees with the contracts", () => {
  expect(readFileSync(PAGE, "utf8"), "It is stale: run `npm run docs`.").toBe(renderPage());
});

test.each([
  [z.object({ at: z.iso.datetime(), n: z.int().optional() }), "{ at: time, n?: integer }"],
  [z.array(z.enum(["a", "b"])).nullable(), '["a" | "b"] | null'],
  [z.record(z.string(), z.unknown()), "{ [key]: any }"],
  [z.object({ id: z.string().describe("Unique.") }), "{\n  id: string  // Unique.\n}"],
])("a schema is written as a type: %#", (schema, written) => {
  expect(notation(z.toJSONSchema(schema))).toBe(written);
});
