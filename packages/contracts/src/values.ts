import { z } from "zod";

/** Text that any store can hold: no NUL and no lone surrogate. */
export const text = z
  .string()
  .refine(
    (value) => !value.includes("\0") && value.isWellFormed(),
    "must not hold NUL or a lone surrogate",
  );

/** A tag, a tool's name, an id: one short line of text. */
export const shortText = text.trim().min(1).max(256);
export const shortTexts = z.array(shortText).max(256);

export const timestamp = z.iso.datetime();

export const position = z
  .string()
  .max(128)
  .describe("An opaque place in the log. Pass it as `after` to see this write.");

export const after = position
  .optional()
  .describe("Answer from a catalogue that has reached this position.");

export const pageRequest = {
  limit: z.int().min(1).max(500).default(100),
  cursor: text.max(1024).optional().describe("The `nextCursor` of the page before."),
};

export const total = z.int().describe("How many there are, on all pages.");

export const nextCursor = z.string().optional().describe("Absent on the last page.");
