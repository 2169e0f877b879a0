import { expect, test } from "vitest";
import { contractRefusal, validate } from "./validate.ts";

const refusalOf = async (input) => (await contractRefusal({ input }))?.message;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const tooCostly = [{ path: "", message: expect.stringContaining("steps to check") }];

test("names each fault by its place, and never quotes the value", async () => {
  const schema = {
    type: "object",
    properties: { goal: { type: "string" }, ids: { items: { $ref: "#/$defs/an%20id" } } },
    required: ["goal", "constructor"],
    $defs: { "an id": { type: "string", pattern: "^\\d+$" } },
  };

  expect(await validate(schema, { goal: "a", ids: ["1"], constructor: 1 })).toEqual([]);
  expect(await validate(schema, { goal: 1, ids: ["1", "private"] })).toEqual([
    { path: "", message: "must have required property 'constructor'" },
    { path: "/goal", message: "must be string" },
    { path: "/ids/1", message: 'must match pattern "^\\d+$"' },
  ]);
});

test("keeps two patterns apart, and reads JavaScript's escapes", async () => {
  const schema = { prefixItems: [{ pattern: "^a$" }, { pattern: "^\\u00e9\\p{L}$" }] };

  expect(await validate(schema, ["a", "éß"])).toEqual([]);
  expect(await validate(schema, ["a", "a"])).length(1);
});

test("reads draft 7, and ignores keywords that only ajv knows", async () => {
  const schema = {
    $schema: "http://json-schema.org/draft-07/schema#",
    $async: true,
    properties: { pair: { items: [{ $ref: "#/definitions/n", minimum: 1 }] } },
    dependencies: { pair: ["unit"] },
    definitions: { n: { type: "number" } },
  };

  expect(await validate(schema, { pair: [1, "x"], unit: 1 })).toEqual([]);
  expect(await validate(schema, { pair: [0] })).length(2);
  expect(await validate(schema, { pair: ["1"], unit: 1 })).length(1);
});

test("a pattern that would backtrack for years is answered", async () => {
  expect(await validate({ pattern: "^(a+)+$" }, `${"a".repeat(5000)}!`)).toMatchObject([
    { message: expect.stringContaining("must match") },
  ]);
});

test("finds duplicates in a long list, whatever the order of keys", async () => {
  const items = times(30_000, (id) => ({ id, kind: "a" }));

  expect(await validate({ uniqueItems: true }, items)).toEqual([]);
  expect(await validate({ uniqueItems: true }, [...items, { kind: "a", id: 7 }])).toEqual([
    { path: "", message: "must not have duplicate items" },
  ]);
});

test.for([
  ["branches", { items: { anyOf: times(400, () => ({ type: "null" })) } }, times(1e5, Number)],
  ["a long enum", { items: { enum: times(5000, Number) } }, times(1e5, () => -1)],
  ["a wide pattern", { pattern: "(a|b){1000}c" }, "a".repeat(1e5)],
  ["comparisons", { enum: times(2000, (n) => ({ a: [n] })) }, { a: times(1e4, Number) }],
  [
    "long keys",
    { additionalProperties: { items: false } },
    { ["/".repeat(1e5)]: times(1e4, Number) },
  ],
  ["lengths", { allOf: times(400, () => ({ minLength: 1 })) }, "a".repeat(1e6)],
])("ends a check that %s multiply, and starts the next afresh", async ([, schema, value]) => {
  expect(await validate(schema, value)).toEqual(tooCostly);
  expect(await validate(schema, null)).not.toEqual(tooCostly);
});

const doubling = Object.fromEntries(
  times(11, (n) => [n, n === 10 ? {} : { allOf: times(2, () => ({ $ref: `#/$defs/${n + 1}` })) }]),
);

test.for([
  [{ $ref: "https://example.com/schema.json" }, "must point into this schema"],
  [{ $ref: "#/constructor" }, "points to nothing"],
  [{ items: { $ref: "#" } }, "refers to itself"],
  [{ $dynamicRef: "#a" }, "not supported"],
  [{ $ref: "#/$defs/0", $defs: doubling }, "500 parts"],
  [times(30, Number).reduce((not) => ({ not }), {}), "24 levels"],
  [{ description: "a".repeat(70_000) }, "64 KiB"],
  [{ properties: { ["a".repeat(30_000)]: { allOf: times(9, () => ({})) } } }, "128 KiB"],
  [{ pattern: "(?=a)" }, "lookaround"],
  [{ pattern: "a".repeat(600) }, "512 characters"],
  [{ patternProperties: { ["a{1000}".repeat(11)]: { type: "null" } } }, "10000 instructions"],
  [{ properties: { a: { type: "text" } } }, "#/properties/a/type"],
  [{ properties: { a: "string" } }, "must be a schema"],
  [{ $ref: "#/$defs/a", allOf: 1, $defs: { a: {} } }, "list of schemas"],
  [{ dependentRequired: null }, "dependentRequired"],
])("refuses schema %#, naming the cause", async ([schema, cause]) => {
  expect(await refusalOf(schema)).toContain(cause);
});
