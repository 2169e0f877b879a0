import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { type EventDeclaration, events } from "@skillplane/contracts";
import { z } from "zod";

export const FOLDER = fileURLToPath(new URL("./event-schemas", import.meta.url));

export const declarations: Record<string, EventDeclaration> = events;

// biome-ignore lint/suspicious/noExplicitAny: JSON Schema, walked keyword by keyword
type Schema = Record<string, any>;

export const fileOf = (type: string, version: number) => `${type}.v${version}.json`;

/** The data as readers get it. Stored events are not parsed, so a default fills in nothing. */
export function schemaOf(data: z.ZodType): Schema {
  const override = ({ jsonSchema }: { jsonSchema: Schema }) => void delete jsonSchema.description;
  const { $schema, ...schema } = z.toJSONSchema(data, { unrepresentable: "any", override });
  return JSON.parse(JSON.stringify(schema));
}

export function readRecorded() {
  return readdirSync(FOLDER).map((file) => {
    const [type, version] = file.split(/\.v|\.json/);
    const schema: Schema = JSON.parse(readFileSync(join(FOLDER, file), "utf8"));
    return { file, type, version: Number(version), schema };
  });
}

/**
 * The places where data of the old schema may not fit the new. Only a new optional field, a new
 * value of an enum and a new member of a union are known to be safe.
 */
export function breaks(before: Schema, after: Schema | undefined, path = "data"): string[] {
  if (isDeepStrictEqual(before, after)) return [];
  if (typeof before !== "object" || typeof after !== "object") return [path];

  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((keyword) => {
    const [old, next] = [before[keyword], after[keyword]];
    if (isDeepStrictEqual(old, next)) return [];
    if (keyword === "required") {
      const changed = [...(old ?? []), ...(next ?? [])].filter(
        (field) => !(old?.includes(field) && next?.includes(field)),
      );
      return changed.map((field) => `${path}.${field}`);
    }
    if (old === undefined || next === undefined) return [path];
    switch (keyword) {
      case "properties":
      case "$defs":
        return Object.keys(old).flatMap((key) => breaks(old[key], next[key], `${path}.${key}`));
      case "items":
      case "additionalProperties":
        return breaks(old, next, `${path}[]`);
      case "enum":
        return old.every((value) => next.includes(value)) ? [] : [path];
      case "anyOf":
      case "oneOf":
        return old.every((one) => next.some((other) => breaks(one, other).length === 0))
          ? []
          : [path];
      default:
        return [path];
    }
  });
}
