import {
  type Contract,
  formatBytes,
  isProblem,
  type JsonSchema,
  limits,
  orRefuse,
  Problem,
} from "@skillplane/contracts";
import { LRUCache } from "lru-cache";
import type { Validator, ValueError } from "./compile.ts";

/** By the schema's text, so that versions with the same contract share one. */
const validators = new LRUCache<string, Validator>({
  max: 2000,
  maxSize: 64 * limits.schemaBytes,
  sizeCalculation: (_, text) => text.length,
});

/** The first ways in which a JSON value breaks a schema: none if it fits. */
export async function validate(schema: JsonSchema, value: unknown): Promise<ValueError[]> {
  return (await validatorFor(schema))(value);
}

export interface Check {
  schema: JsonSchema;
  value: unknown;
}

export function validateAll(checks: Check[]): Promise<ValueError[][]> {
  return Promise.all(checks.map(({ schema, value }) => validate(schema, value)));
}

/** As `contractRefusal`, but it throws, which is how a refusal leaves a worker thread. */
export async function checkContract(contract: Contract): Promise<void> {
  orRefuse(await contractRefusal(contract));
}

/** Why a contract cannot be used to check values, or undefined if it can. */
export async function contractRefusal(contract: Contract = {}): Promise<Problem | undefined> {
  for (const [side, schema] of Object.entries(contract)) {
    try {
      await validatorFor(schema);
    } catch (error) {
      if (!isProblem(error)) throw error;
      return new Problem(error.code, `The ${side} contract is not usable. ${error.message}`);
    }
  }
  return undefined;
}

async function validatorFor(schema: JsonSchema): Promise<Validator> {
  const text = JSON.stringify(schema);
  const cached = validators.get(text);
  if (cached) return cached;
  if (Buffer.byteLength(text) > limits.schemaBytes) {
    const message = `The schema is past the limit of ${formatBytes(limits.schemaBytes)}. Shorten it.`;
    throw new Problem("invalid_contract", message);
  }
  // A server whose skills have no contracts never loads the compiler.
  const { compile } = await import("./compile.ts");
  const validator = validators.get(text) ?? compile(schema);
  validators.set(text, validator);
  return validator;
}
