import { z } from "zod";
import { formatBytes, limits } from "../limits.ts";
import { text } from "../values.ts";

export const skillMetadata = z
  .record(z.string(), z.unknown())
  .refine((value) => new Blob([JSON.stringify(value)]).size <= limits.metadataBytes, {
    error: `is past the limit of ${formatBytes(limits.metadataBytes)}`,
    params: { limit: true },
  })
  .refine(isStorable, "must not hold NUL or a lone surrogate")
  .describe("The caller's own JSON. It is only stored, and replaced whole.");

function isStorable(value: unknown): boolean {
  if (typeof value === "string") return text.safeParse(value).success;
  if (typeof value !== "object" || value === null) return true;
  return Object.entries(value).every(([key, child]) => isStorable(key) && isStorable(child));
}
