import { isJsonObject } from "@skillplane/contracts";
import type { Subschema } from "./flatten.ts";
import type { Meter } from "./meter.ts";

/** The keywords of a flattened schema that versions are compared by. */
export interface Shape {
  type?: string | string[];
  format?: string;
  pattern?: string;
  enum?: unknown[];
  const?: unknown;
  required?: string[];
  properties?: Record<string, Subschema>;
  additionalProperties?: Subschema;
  items?: Subschema;
  prefixItems?: Subschema[];
  allOf?: Subschema[];
  anyOf?: Subschema[];
  oneOf?: Subschema[];
  [bound: string]: unknown;
}

/** What building or comparing one shape costs, apart from its lists. */
const STEPS_PER_SHAPE = 20;

/** The alternatives that a schema allows, each with one type at most and no combinators. */
export function shapesOf(schema: Subschema, meter: Meter): Shape[] {
  if (typeof schema === "boolean") return schema ? [{}] : [];
  const { allOf = [], anyOf, oneOf, ...own }: Shape = schema;
  const choices = [anyOf, oneOf, ...allOf.map((part) => [part])].filter((each) => !!each);
  let shapes = own.type ? [own.type].flat().map((type): Shape => ({ ...own, type })) : [own];
  for (const choice of choices) {
    const options = choice.flatMap((option) => shapesOf(option, meter));
    shapes = shapes.flatMap((shape) => options.flatMap((option) => both(shape, option, meter)));
  }
  return shapes;
}

export function stepsFor({ required = [], properties = {}, enum: values = [] }: Shape): number {
  const listed = JSON.stringify(values).length / 4;
  return STEPS_PER_SHAPE + required.length + Object.keys(properties).length + listed;
}

/** Whether every value of the first type is one of the second. No type stands for any. */
export function isSubtype(type: Shape["type"], of: Shape["type"]): boolean {
  return of === undefined || type === of || (type === "integer" && of === "number");
}

function both(a: Shape, b: Shape, meter: Meter): Shape[] {
  meter.spend(stepsFor(a) + stepsFor(b));
  if (!isSubtype(a.type, b.type) && !isSubtype(b.type, a.type)) return [];
  const properties = new Map(Object.entries(a.properties ?? {}));
  for (const [name, schema] of Object.entries(b.properties ?? {})) {
    const other = properties.get(name);
    properties.set(name, isJsonObject(other) ? { allOf: [other, schema] } : schema);
  }
  const type = isSubtype(a.type, b.type) ? a.type : b.type;
  const required = [...(a.required ?? []), ...(b.required ?? [])];
  return [{ ...a, ...b, type, required, properties: Object.fromEntries(properties) }];
}
