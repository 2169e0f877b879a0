import { Problem } from "@skillplane/contracts";
import type { Response } from "express";
import type { z } from "zod";

const MAX_ERRORS = 10;
const FEW_VALUES = 2000;
const MESSAGE_CHARACTERS = 500;

export function parseBody<S extends z.ZodType>(schema: S, body: unknown): z.output<S> {
  // Building an error costs far more than checking a value, so a large body stops at its first
  // error.
  const options = { reportInput: true, abortEarly: countValues(body) > FEW_VALUES };
  const result = schema.safeParse(body, options);
  if (result.success) return result.data;
  const fieldErrors = result.error.issues.flatMap(errorsOf).slice(0, MAX_ERRORS);
  throw new Problem("invalid_input", "request body validation failed", { fieldErrors });
}

function countValues(value: unknown): number {
  if (typeof value !== "object" || value === null) return 1;
  return Object.values(value).reduce((sum: number, child) => sum + countValues(child), 1);
}

/** Clients look for Pydantic's names of the two commonest faults. */
function errorsOf(issue: z.core.$ZodIssue): { loc: PropertyKey[]; msg: string; type: string }[] {
  const { path, code, message, input } = issue;
  if (code === "unrecognized_keys") {
    return issue.keys.slice(0, MAX_ERRORS).map((key) => ({
      loc: [...path, key.slice(0, MESSAGE_CHARACTERS)],
      msg: "is not a field of this request",
      type: "extra_forbidden",
    }));
  }
  const type = input === undefined ? "missing" : code;
  return [{ loc: path, msg: message.slice(0, MESSAGE_CHARACTERS), type }];
}

export function sendCaliberError(response: Response, problem: Problem): void {
  const { code, message: detail, extensions } = problem;
  const status = code === "stale" ? 409 : problem.status;
  response.set(problem.headers).type("json");
  response.status(status).json({ detail, status_code: status, errors: extensions.fieldErrors });
}
