import { unescape as percentDecoded } from "node:querystring";
import { formatBytes, isJsonObject, type JsonSchema, limits, Problem } from "@skillplane/contracts";

export type Subschema = JsonSchema | boolean;

const ONE_SCHEMA = new Set([
  ...["items", "contains", "additionalProperties", "propertyNames", "not", "if", "then", "else"],
  ...["unevaluatedItems", "unevaluatedProperties"],
]);
const LIST_OF_SCHEMAS = new Set(["allOf", "anyOf", "oneOf", "prefixItems"]);
const MAP_OF_SCHEMAS = new Set(["properties", "patternProperties", "dependentSchemas"]);
const ASSERTIONS = new Set([
  ...["type", "enum", "const", "format", "required", "dependentRequired", "pattern"],
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
  ...["minLength", "maxLength", "minItems", "maxItems", "minContains", "maxContains"],
  ...["minProperties", "maxProperties", "uniqueItems"],
]);
const UNSUPPORTED = new Set(["$dynamicRef", "$recursiveRef"]);
/** The limit on a flattened schema. It counts each subschema's path, since compiled code repeats it. */
const EXPANDED_CHARACTERS = 2 * limits.schemaBytes;

/**
 * The schema as a tree of bounded size, in draft 2020-12: references written out, annotations and
 * unknown keywords dropped. `finish` may add to each part, innermost first.
 */
export function flatten(
  root: JsonSchema,
  finish: (part: JsonSchema) => JsonSchema = (part) => part,
): Subschema {
  const open = new Set<JsonSchema>();
  let parts = 0;
  let characters = 0;

  function visit(schema: unknown, path: string): Subschema {
    parts += 1;
    characters += path.length;
    if (parts > limits.schemaParts) throw tooLarge(`${limits.schemaParts} parts`);
    if (characters > EXPANDED_CHARACTERS) throw tooLarge(formatBytes(EXPANDED_CHARACTERS));
    if (open.size >= limits.schemaDepth) throw tooLarge(`${limits.schemaDepth} levels`);
    if (typeof schema === "boolean") return schema;
    if (!isJsonObject(schema)) throw invalid(path, 'must be a schema, such as {"type": "string"}');
    if (open.has(schema)) throw invalid(path, "refers to itself. Write out the levels it needs");

    open.add(schema);
    const own = Object.fromEntries(keywordsOf(upgraded(schema), path));
    const target = "$ref" in schema ? visit(resolve(root, schema.$ref, path), path) : undefined;
    open.delete(schema);
    if (target === undefined) return finish(own);
    return Object.keys(own).length === 0 ? target : finish(withPart(own, target));
  }

  function* keywordsOf(schema: JsonSchema, path: string): Iterable<[string, unknown]> {
    for (const [keyword, value] of Object.entries(schema)) {
      const at = `${path}/${keyword}`;
      if (UNSUPPORTED.has(keyword)) throw invalid(at, "is not supported. Use $ref");
      if (ONE_SCHEMA.has(keyword)) {
        yield [keyword, visit(value, at)];
      } else if (LIST_OF_SCHEMAS.has(keyword)) {
        if (!Array.isArray(value)) throw invalid(at, "must be a list of schemas");
        yield [keyword, value.map((item, index) => visit(item, `${at}/${index}`))];
      } else if (MAP_OF_SCHEMAS.has(keyword)) {
        if (!isJsonObject(value)) throw invalid(at, "must map names to schemas");
        const entries = Object.entries(value).map(([key, it]) => [key, visit(it, `${at}/${key}`)]);
        yield [keyword, Object.fromEntries(entries)];
      } else if (ASSERTIONS.has(keyword)) {
        characters += JSON.stringify(value).length;
        yield [keyword, value];
      }
    }
  }

  return visit(root, "#");
}

/** Draft 7 spelled tuples and dependencies in other ways. */
function upgraded({ dependencies, ...schema }: JsonSchema): JsonSchema {
  if (Array.isArray(schema.items)) {
    schema.prefixItems = schema.items;
    schema.items = schema.additionalItems ?? true;
  }
  if (isJsonObject(dependencies)) {
    const entries = Object.entries(dependencies).map(([name, needs]) => [
      name,
      Array.isArray(needs) ? { required: needs } : needs,
    ]);
    schema.dependentSchemas = Object.fromEntries(entries);
  }
  return schema;
}

function withPart(schema: JsonSchema, part: Subschema): JsonSchema {
  return { ...schema, allOf: [part, ...((schema.allOf as Subschema[] | undefined) ?? [])] };
}

function resolve(root: JsonSchema, reference: unknown, path: string): unknown {
  if (typeof reference !== "string" || !/^#(\/|$)/.test(reference)) {
    throw invalid(`${path}/$ref`, 'must point into this schema, as "#/$defs/name" does');
  }
  let target: unknown = root;
  for (const token of reference.split("/").slice(1)) {
    const key = percentDecoded(token).replaceAll("~1", "/").replaceAll("~0", "~");
    if (typeof target !== "object" || target === null || !Object.hasOwn(target, key)) {
      throw invalid(`${path}/$ref`, "points to nothing");
    }
    target = (target as JsonSchema)[key];
  }
  return target;
}

function invalid(path: string, fault: string): Problem {
  return new Problem("invalid_contract", `${path} ${fault}.`);
}

function tooLarge(limit: string): Problem {
  return new Problem(
    "invalid_contract",
    `With its references written out, the schema is past the limit of ${limit}. Simplify it.`,
  );
}
