import { isDeepStrictEqual } from "node:util";
import type { Contract, JsonSchema } from "@skillplane/contracts";
import { flatten, type Subschema } from "./flatten.ts";
import { Meter, OutOfSteps } from "./meter.ts";
import { isSubtype, type Shape, shapesOf, stepsFor } from "./shapes.ts";

export interface BreakingChange {
  /** Such as `output.plans[].title`. */
  field: string;
  message: string;
}

type Side = keyof Contract;

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];

/** What would fail a caller who was written against the earlier contract. */
export function breakingChanges(before: Contract = {}, after: Contract = {}): BreakingChange[] {
  // Callers send the old input to the new version, and read its output as the old.
  return [
    ...(after.input ? compare("input", before.input, after.input) : []),
    ...(before.output ? compare("output", after.output, before.output) : []),
  ];
}

function compare(side: Side, sent: JsonSchema | undefined, read: JsonSchema): BreakingChange[] {
  if (isDeepStrictEqual(sent, read)) return [];
  try {
    return new SchemaDiff(side).schemas(flatten(sent ?? { type: "object" }), flatten(read), side);
  } catch (error) {
    if (!(error instanceof OutOfSteps)) throw error;
    return [{ field: side, message: "changed, and has too many alternatives to compare" }];
  }
}

/** Finds where values that fit one schema (`sent`) may not fit another (`read`). */
class SchemaDiff {
  readonly #isInput: boolean;
  readonly #meter = new Meter();

  constructor(side: Side) {
    this.#isInput = side === "input";
    this.#meter.reset();
  }

  schemas(sent: Subschema, read: Subschema, field: string): BreakingChange[] {
    const [sentShapes, readShapes] = [shapesOf(sent, this.#meter), shapesOf(read, this.#meter)];
    for (const shape of sentShapes) {
      this.#meter.spend(1 + readShapes.length);
      const attempts = readShapes
        .filter((other) => hasTypeOf(shape, other))
        .map((other) => this.#shapes(shape, other, field));
      const [closest] = attempts.sort((a, b) => a.length - b.length);
      if (!closest) return [this.#typeChange(sentShapes, readShapes, field)];
      if (closest.length > 0) return closest;
    }
    return [];
  }

  #typeChange(sent: Shape[], read: Shape[], field: string): BreakingChange {
    const [from, to] = (this.#isInput ? [sent, read] : [read, sent]).map(describeTypes);
    return { field, message: `changed type from ${from} to ${to}` };
  }

  #shapes(sent: Shape, read: Shape, field: string): BreakingChange[] {
    this.#meter.spend(stepsFor(sent) + stepsFor(read));
    const verb = this.#isInput ? "accepts less" : "promises less";
    return [
      ...unmetKeywords(sent, read).map((keyword) => ({ field, message: `${verb} (${keyword})` })),
      ...this.#fields(sent, read, field),
      ...this.#items(sent, read, field),
    ];
  }

  *#fields(sent: Shape, read: Shape, parent: string): Iterable<BreakingChange> {
    const sentFields = new Map(Object.entries(sent.properties ?? {}));
    const readFields = new Map(Object.entries(read.properties ?? {}));
    const [alwaysSent, needed] = [new Set(sent.required), new Set(read.required)];

    for (const name of new Set([...readFields.keys(), ...needed, ...sentFields.keys()])) {
      const field = `${parent}.${name}`;
      const [from, to] = [sentFields.get(name), readFields.get(name)];
      if (!this.#isInput && to !== undefined && from === undefined) {
        yield { field, message: "was removed" };
      } else if (needed.has(name) && !alwaysSent.has(name)) {
        yield { field, message: this.#isInput ? "is newly required" : "is no longer required" };
      } else if (from !== undefined && to === undefined && read.additionalProperties === false) {
        // A reader of the output can pass over a field that is new to it.
        if (this.#isInput) yield { field, message: "is no longer accepted" };
      } else if (from !== undefined) {
        yield* this.schemas(from, to ?? read.additionalProperties ?? true, field);
      }
    }
    if (read.additionalProperties === false && sent.additionalProperties !== false) {
      if (this.#isInput) yield { field: parent, message: "no longer accepts other fields" };
    } else if (read.additionalProperties) {
      const others = sent.additionalProperties ?? true;
      yield* this.schemas(others, read.additionalProperties, `${parent}.*`);
    }
  }

  *#items(sent: Shape, read: Shape, parent: string): Iterable<BreakingChange> {
    const at = (shape: Shape, index: number): Subschema =>
      shape.prefixItems?.[index] ?? shape.items ?? true;
    const listed = Math.max(sent.prefixItems?.length ?? 0, read.prefixItems?.length ?? 0);
    for (let index = 0; index < listed; index += 1) {
      yield* this.schemas(at(sent, index), at(read, index), `${parent}[${index}]`);
    }
    if (read.items !== undefined) yield* this.schemas(at(sent, listed), read.items, `${parent}[]`);
  }
}

function hasTypeOf(sent: Shape, read: Shape): boolean {
  return isSubtype(sent.type, read.type) && (!read.format || sent.format === read.format);
}

function describeTypes(shapes: Shape[]): string {
  const types = new Set(shapes.map(({ format, type }) => format ?? type ?? "any"));
  return [...types].join(" or ") || "nothing";
}

/** The limits of `read` that a value of `sent` may break. */
function unmetKeywords(sent: Shape, read: Shape): string[] {
  const unmet = [
    ...LOWER_BOUNDS.filter((key) => Number(sent[key] ?? -Infinity) < Number(read[key])),
    ...UPPER_BOUNDS.filter((key) => Number(sent[key] ?? Infinity) > Number(read[key])),
    ...["pattern", "multipleOf", "uniqueItems"].filter(
      (key) => read[key] && read[key] !== sent[key],
    ),
  ];
  const [given, allowed] = [valuesOf(sent), valuesOf(read)];
  const keepsValues = !allowed || (given && [...given].every((value) => allowed.has(value)));
  return keepsValues ? unmet : [...unmet, "enum"];
}

function valuesOf(shape: Shape): Set<string> | undefined {
  const values = "const" in shape ? [shape.const] : shape.enum;
  return values && new Set(values.map((value) => JSON.stringify(value)));
}
