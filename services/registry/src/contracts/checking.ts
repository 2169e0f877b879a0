import { type Contract, isProblem, type JsonSchema, type Problem } from "@skillplane/contracts";
import { batched } from "@skillplane/event-store";
import type { Check, ValueError } from "@skillplane/json-schema";
import { offload } from "../offload/offload.ts";

// Contracts are compiled and checked on a worker thread. One check is quick, but a single request
// can ask for hundreds.

export type Validate = (schema: JsonSchema, value: unknown) => Promise<ValueError[]>;

const CHECKS_PER_TASK = 100;

const queues = new Map<string, (check: Check) => Promise<ValueError[]>>();

/** Concurrent checks of one tenant go to the worker thread as one batch. */
export function validateFor(tenant: string): Validate {
  const queue =
    queues.get(tenant) ??
    batched((checks: Check[]) => offload(tenant, "validateAll", checks), {
      maxItems: CHECKS_PER_TASK,
    });
  queues.set(tenant, queue);
  return (schema, value) => queue({ schema, value });
}

export async function whyUnusable(
  tenant: string,
  contract: Contract | undefined,
): Promise<Problem | undefined> {
  try {
    if (contract) await offload(tenant, "checkContract", contract);
    return undefined;
  } catch (error) {
    if (isProblem(error)) return error;
    throw error;
  }
}
