import { expect, test } from "vitest";
import { breakingChanges } from "./breaking.ts";

const [string, integer, number] = ["string", "integer", "number"].map((type) => ({ type }));
const object = (properties, ...required) => ({ type: "object", properties, required });
const list = (items) => ({ type: "array", items });
const nullable = (schema) => ({ anyOf: [schema, { type: "null" }] });
const behindRef = (schema) => ({ ...object({ a: { $ref: "#/$defs/a" } }), $defs: { a: schema } });
const changes = (side, before, after) =>
  breakingChanges({ [side]: before }, { [side]: after }).map(
    ({ field, message }) => `${field} ${message}`,
  );

test.for([
  ["output", object({ a: string }), object({}), "output.a was removed"],
  ["output", object({ a: string }), undefined, "output.a was removed"],
  ["output", object({ a: string }, "a"), object({ a: string }), "output.a is no longer required"],
  ["output", list(object({ a: string })), list(object({})), "output[].a was removed"],
  ["output", integer, number, "output changed type from integer to number"],
  ["output", string, nullable(string), "output changed type from string to string or null"],
  ["output", { enum: ["a"] }, { enum: ["a", "b"] }, "output promises less (enum)"],
  ["output", { allOf: [object({ a: string })] }, { allOf: [object({})] }, "output.a was removed"],
  ["input", object({}), object({ a: string }, "a"), "input.a is newly required"],
  ["input", undefined, object({ a: string }, "a"), "input.a is newly required"],
  ["input", behindRef(string), behindRef(number), "input.a changed type from string to number"],
  ["input", nullable(object({})), nullable(object({}, "a")), "input.a is newly required"],
  ["input", string, { ...string, maxLength: 9 }, "input accepts less (maxLength)"],
  ["input", string, { ...string, format: "uri" }, "input changed type from string to uri"],
  [
    "input",
    { ...object({ a: string }), additionalProperties: false },
    { ...object({}), additionalProperties: false },
    "input.a is no longer accepted",
  ],
])("breaking change %# names its field", ([side, before, after, expected]) => {
  expect(changes(side, before, after)).toEqual([expected]);
});

test.for([
  ["output", object({ a: string }), object({ a: string, b: string }, "a", "b")],
  ["output", undefined, object({ a: string }, "a")],
  ["output", nullable(string), string],
  ["input", object({ a: string }, "a"), object({ a: string, b: string })],
  ["input", object({ a: string }, "a"), object({})],
  ["input", integer, number],
  ["input", { type: ["string", "null"] }, nullable(string)],
  ["input", object({ a: string }), behindRef({ ...string, description: "New." })],
])("change %# breaks nobody", ([side, before, after]) => {
  expect(changes(side, before, after)).toEqual([]);
});

test("alternatives that multiply end the comparison", () => {
  const allOf = Array.from({ length: 40 }, () => ({ anyOf: [{ minimum: 1 }, { maximum: 1 }] }));

  expect(changes("input", { allOf }, { allOf, minimum: 0 })).toEqual([
    "input changed, and has too many alternatives to compare",
  ]);
});
