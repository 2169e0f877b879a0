import { isJsonObject, type JsonSchema, limits } from "@skillplane/contracts";
import type { FuncKeywordDefinition } from "ajv";

/** Scanning this many characters takes about as long as applying one keyword. */
const CHARACTERS_PER_STEP = 16;
const PATH_CHARACTERS_PER_STEP = 48;
const METER = "meter";

export class OutOfSteps extends Error {}

interface DataContext {
  instancePath: string;
}

interface Cost {
  /** The cost of applying the subschema, whatever the value. */
  steps: number;
  /** How many lists and objects it compares the value with. */
  comparisons: number;
}

/**
 * Counts the work of one validation, and ends it at the limit. A small schema and a small value
 * can still multiply into a long check, so limits on their sizes are not enough.
 */
export class Meter {
  #left = 0;

  reset(): void {
    this.#left = limits.validationSteps;
  }

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0) throw new OutOfSteps();
  }

  /** An Ajv keyword that runs first on each subschema, and charges the cost that `withCost` set. */
  readonly keyword: FuncKeywordDefinition = {
    keyword: METER,
    before: "const",
    errors: false,
    validate: (
      { steps, comparisons }: Cost,
      value: unknown,
      _?: unknown,
      context?: DataContext,
    ) => {
      // Each error spells out the value's path, which long keys make costly.
      const pathCost =
        1 + Math.floor((context?.instancePath.length ?? 0) / PATH_CHARACTERS_PER_STEP);
      this.spend((steps + breadthOf(value)) * pathCost);
      if (comparisons > 0) this.spend(comparisons * JSON.stringify(value).length);
      return true;
    },
  };

  /** Replaces Ajv's `uniqueItems`, which takes quadratic time. */
  readonly uniqueItems: FuncKeywordDefinition = {
    keyword: "uniqueItems",
    type: "array",
    errors: false,
    error: { message: "must not have duplicate items" },
    validate: (wanted: boolean, items: unknown[]) =>
      !wanted || new Set(items.map((item) => this.#canonical(item))).size === items.length,
  };

  #canonical(value: unknown): string {
    const text = JSON.stringify(value, (_, inner: unknown) => {
      this.spend(4);
      if (!isJsonObject(inner)) return inner;
      return Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)));
    });
    this.spend(text.length / CHARACTERS_PER_STEP);
    return text;
  }
}

export function withCost(part: JsonSchema): JsonSchema {
  const lists = [...Object.values(part), ...Object.values(part.dependentRequired ?? {})];
  const steps = lists.reduce((sum: number, value) => sum + 1 + breadthOf(value), 0);
  const comparisons = [part.enum, [part.const]].flat().filter(isComposite).length;
  return { ...part, [METER]: { steps, comparisons } satisfies Cost };
}

function isComposite(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}

function breadthOf(value: unknown): number {
  if (typeof value === "string") return value.length / CHARACTERS_PER_STEP;
  if (Array.isArray(value)) return value.length;
  // Listing the keys of a large object is several times slower than walking a list.
  return isJsonObject(value) ? 4 * Object.keys(value).length : 0;
}
