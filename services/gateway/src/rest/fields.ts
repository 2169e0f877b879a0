import { type Operation, pathFields, sendsJsonBody } from "@skillplane/contracts";
import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface Field {
  name: string;
  place: "path" | "query" | "body";
  required: boolean;
  schema: JsonSchema;
}

/** Where each input field of an operation goes in an HTTP request. */
export function fieldsOf(operation: Operation): Field[] {
  const { properties = {}, required = [] } = z.toJSONSchema(operation.input, { io: "input" });
  const inPath = pathFields(operation);
  const elsewhere = sendsJsonBody(operation) ? "body" : "query";
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    place: inPath.includes(name) ? "path" : elsewhere,
    required: required.includes(name),
    schema: schema as JsonSchema,
  }));
}

/** A path or a query holds only text. What cannot be converted is left for the operation to refuse. */
export function fromUrl(value: unknown, schema: JsonSchema | undefined): unknown {
  if (schema?.type === "array") return [value].flat();
  if (typeof value !== "string") return value;
  if (schema?.type === "boolean" && /^(true|false)$/.test(value)) return value === "true";
  const isNumeric = schema?.type === "integer" || schema?.type === "number";
  return isNumeric && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value;
}
