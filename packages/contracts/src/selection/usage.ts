import { z } from "zod";

/** What selection counts for each version. */
export const usage = z.object({
  selections: z.int().describe("Times selected, of all time."),
  offers: z.int().describe("Places in a shortlist, of all time."),
  loads: z.int().describe("Turns in which a session's model loaded it, of all time."),
  misses: z.int().describe("Turns that likely needed it and did not select it, of all time."),
});
export type Usage = z.infer<typeof usage>;

export const NO_USAGE: Readonly<Usage> = { selections: 0, offers: 0, loads: 0, misses: 0 };

export function addUsage(a: Usage = NO_USAGE, b: Usage = NO_USAGE): Usage {
  return {
    selections: a.selections + b.selections,
    offers: a.offers + b.offers,
    loads: a.loads + b.loads,
    misses: a.misses + b.misses,
  };
}
