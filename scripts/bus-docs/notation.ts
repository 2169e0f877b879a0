import type { z } from "zod";

type Schema = z.core.JSONSchema.JSONSchema;

const LINE_CHARACTERS = 80;

/** A JSON Schema in the manner of a TypeScript type, with its descriptions as comments. */
export function notation(schema: Schema): string {
  const choices = schema.oneOf ?? schema.anyOf;
  if (choices) return choices.map(notation).join(" | ");
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.type === "array") return `[${notation(schema.items as Schema)}]`;
  if (schema.properties) return objectNotation(schema);
  if (typeof schema.additionalProperties === "object") {
    return `{ [key]: ${notation(schema.additionalProperties)} }`;
  }
  if (schema.format === "date-time") return "time";
  return [schema.type ?? "any"].flat().join(" | ");
}

function objectNotation({ properties = {}, required = [] }: Schema): string {
  const fields = Object.entries(properties as Record<string, Schema>).map(([name, field]) => {
    const mark = required.includes(name) ? "" : "?";
    const comment = field.description ? `  // ${field.description}` : "";
    return `${name}${mark}: ${notation(field)}${comment}`;
  });
  const line = `{ ${fields.join(", ")} }`;
  if (line.length <= LINE_CHARACTERS && !line.includes("//")) return line;
  return `{\n${fields.join("\n").replace(/^/gm, "  ")}\n}`;
}
