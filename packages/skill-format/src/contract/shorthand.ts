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

const KEYWORDS = new Set([
  ...["type", "properties", "patternProperties", "additionalProperties", "required", "items"],
  ...["enum", "const", "allOf", "anyOf", "oneOf", "not", "if"],
]);
const DETAIL =
  /^(title|description|default|examples|format|pattern|prefixItems|contains|uniqueItems|multipleOf|(min|max)(imum|Length|Items)|exclusiveM(in|ax)imum)$/;

/** One side of a contract as JSON Schema, whether it was written as that or in shorthand. */
export function toJsonSchema(written: JsonSchema, field: string): JsonSchema {
  return isJsonSchema(written) ? written : expand(written, field);
}

/**
 * Tells JSON Schema from shorthand. Shorthand may have fields called `type` or `items`, so the
 * values are looked at as well as the keys.
 */
function isJsonSchema(written: JsonSchema): boolean {
  const keys = Object.keys(written);
  if (written.type === "object" || keys.some((key) => key.startsWith("$"))) return true;
  if (keys.length === 1 && "type" in written) return true;
  const isKeyword = (key: string): boolean =>
    KEYWORDS.has(key) || ("type" in written && DETAIL.test(key));
  return keys.some((key) => isKeyword(key) && !isFieldType(written[key]));
}

/** A type's name, or a list of one or of fields that have one. */
function isFieldType(value: unknown): boolean {
  if (!Array.isArray(value)) return TYPES.has(value);
  const [item] = value;
  const isFields = isJsonObject(item) && Object.keys(item).length > 0 && !isJsonSchema(item);
  return value.length === 1 && (isFields || isFieldType(item));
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
  // Sorted, so that the order of the fields makes no other contract.
  const required = Object.keys(written)
    .filter((key) => !key.endsWith("?"))
    .sort();
  return { type: "object", properties: Object.fromEntries(properties), required };
}
