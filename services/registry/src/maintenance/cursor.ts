import { Problem } from "@skillplane/contracts";
import type { z } from "zod";

/** A cursor holds all the state of a long read, so any replica can answer its next page. */
export function toCursor(state: object): string {
  return Buffer.from(JSON.stringify(state)).toString("base64url");
}

export function fromCursor<State>(schema: z.ZodType<State>, cursor: string): State {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    throw new Problem("invalid_input", "cursor: must be the `nextCursor` of the page before.");
  }
}
