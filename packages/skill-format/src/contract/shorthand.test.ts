import fc from "fast-check";
import { expect, test } from "vitest";
import { editSkill, OWN_METADATA_PATH, readSkill } from "../index.ts";
import { awkwardText } from "../testing/arbitraries.ts";
import { file, refusalOf, skillMd } from "../testing/skills.ts";
import { toJsonSchema } from "./shorthand.ts";

const withYaml = (yaml) => [file("SKILL.md", skillMd()), file(OWN_METADATA_PATH, yaml)];

test("shorthand names required fields, lists and nested objects", () => {
  expect(toJsonSchema({ goal: "string", "steps?": [{ n: "integer" }] }, "input")).toEqual({
    type: "object",
    required: ["goal"],
    properties: {
      goal: { type: "string" },
      steps: {
        type: "array",
        items: { type: "object", required: ["n"], properties: { n: { type: "integer" } } },
      },
    },
  });
});

test.for([
  [{ type: "string" }, true],
  [{ type: "string", minLength: 1 }, true],
  [{ type: "array", items: { type: "string" } }, true],
  [{ properties: { a: { type: "string" } } }, true],
  [{ required: ["goal"] }, true],
  [{ type: "string", title: "string" }, false],
  [{ items: ["string"], required: "boolean" }, false],
  [{ type: "string", author: { name: "string" } }, false],
  [{ items: [{ name: "string" }] }, false],
])("%j is JSON Schema: %s", ([written, expected]) => {
  expect(toJsonSchema(written, "input") === written).toBe(expected);
});

test.for([
  [{ plan: { goal: "strng" } }, "input.plan.goal"],
  [{ type: "string", goal: "strng" }, "input.goal"],
])("an unknown type in %j is refused by its field", ([written, field]) => {
  expect(refusalOf(() => toJsonSchema(written, "input")).message).toContain(field);
});

test("a hand-written definition is read with its types", () => {
  const yaml = `contract:
  output: {type: object, maxProperties: 2, additionalProperties: false, const: "2"}
permissions: repo:read, repo:write
model: {capability: reasoning, token-budget-hint: 16000}
cluster_affinity: planning`;

  expect(readSkill(withYaml(yaml)).fields).toMatchObject({
    contract: { output: { maxProperties: 2, additionalProperties: false, const: "2" } },
    permissions: ["repo:read", "repo:write"],
    model: { capability: "reasoning", tokenBudgetHint: 16000 },
    clusterAffinity: ["planning"],
  });
});

test("a contract that holds itself is refused", () => {
  const files = withYaml("contract:\n  input: &a\n    x: *a\n    y: *a\n");

  expect(refusalOf(() => readSkill(files)).code).toBe("limit_exceeded");
});

test("any schema that is written is read back, and writing it again changes nothing", () => {
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, true, 0, -1.5, 1e21, 1e-7, "1", "null", "True", "<<"),
      awkwardText,
      fc.array(tie("json"), { maxLength: 3 }),
      fc.dictionary(awkwardText, tie("json"), { maxKeys: 3, noNullPrototype: true }),
    ),
  }));
  const starts = fc.constantFrom("", "{contract: {input: {a: string}}}", "contract: 1\nlater: 2");

  fc.assert(
    fc.property(starts, json, (start, value) => {
      const edit = { contract: { input: { type: "object", const: value } } };
      const files = editSkill(withYaml(start), edit);

      expect(readSkill(files).fields.contract).toEqual(edit.contract);
      expect(editSkill(files, edit)).toBe(files);
    }),
    { seed: 1, numRuns: 100 },
  );
});
