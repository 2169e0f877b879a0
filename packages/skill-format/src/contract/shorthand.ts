import { isJsonObject, type JsonSchema, Problem } from "@skillplane/contracts";
import { quote } from "../text.ts";

const TYPES = new Map<unknown, JsonSchema>([
  ["string", { type: "string" }],
  ["number", { type: "number" }],
  ["integer", { type: "integer" }],
  ["boolean", { type: "boolean" }],
  ["object", { type: "object" }],
  ["array", { type: "array" }],
  ["any", {}],
  ["artifactRef", { type: "string", format: "artifact-ref" }],
]);

const STRUCTURE = new Set([
  ...["type", "properties", "patternProperties", "additionalProperties", "required", "items"],
  ...["enum", "const", "allOf", "anyOf", "oneOf", "not", "if"],
]);

/** One side of a contract as JSON Schema, whether it was written as that or in shorthand. */
export function toJsonSchema(written: JsonSchema, field: string): JsonSchema {
  return isJsonSchema(written) ? written : expand(written, field);
}

/** Shorthand may have fields called `type` or `items`, so a keyword alone does not decide. */
function isJsonSchema(written: JsonSchema): boolean {
  const entries = Object.entries(written);
  if (written.type === "object" || entries.some(([key]) => key.startsWith("$"))) return true;
  if ("type" in written) {
    return entries.length === 1 || entries.some(([, value]) => !isTypeName(value));
  }
  return entries.some(([key, value]) => STRUCTURE.has(key) && !isTypeName(value));
}

function isTypeName(value: unknown): boolean {
  return Array.isArray(value) ? value.length === 1 && TYPES.has(value[0]) : TYPES.has(value);
}

function expand(written: unknown, field: string): JsonSchema {
  if (Array.isArray(written) && written.length === 1) {
    return { type: "array", items: expand(written[0], `${field}[]`) };
  }
  if (isJsonObject(written)) return expandFields(written, field);
  const schema = TYPES.get(written);
  if (schema) return schema;
  throw new Problem(
    "invalid_contract",
    `${quote(field)} has no known type. Write one of ${[...TYPES.keys()].join(", ")}, or one in [ ] for a list. End a field's name with ? to make it optional.`,
  );
}

function expandFields(written: JsonSchema, field: string): JsonSchema {
  const properties = Object.entries(written).map(([key, type]) => {
    const name = key.replace(/\?$/, "");
    return [name, expand(type, `${field}.${name}`)];
  });
  const required = Object.keys(written).filter((key) => !key.endsWith("?"));
  return { type: "object", properties: Object.fromEntries(properties), required };
}
