import { z } from "zod";
import { versionInfo } from "../skills/info.ts";
import { fileEntry } from "../skills/version.ts";

const diffLine = z.object({
  kind: z.enum(["same", "removed", "added"]),
  text: z.string().describe("Without its line feed."),
  oldNumber: z.int().optional().describe("Its line on the left, unless it was added."),
  newNumber: z.int().optional().describe("Its line on the right, unless it was removed."),
  noNewline: z.boolean().optional().describe("True if the text ends here with no line feed."),
});
export type DiffLine = z.infer<typeof diffLine>;

const hunk = z.object({
  oldStart: z.int(),
  oldLines: z.int(),
  newStart: z.int(),
  newLines: z.int(),
  lines: z.array(diffLine),
});
export type Hunk = z.infer<typeof hunk>;

const textDiff = z.object({
  hunks: z.array(hunk),
  omitted: z.enum(["binary", "too_large"]).optional().describe("Why a change has no hunks."),
});
export type TextDiff = z.infer<typeof textDiff>;

const fieldChange = z.object({
  path: z.array(z.string()).describe("The keys that lead to it, such as `triggers`, `phrases`."),
  before: z.unknown().optional(),
  after: z.unknown().optional(),
});
export type FieldChange = z.infer<typeof fieldChange>;

const fileChange = z.object({
  path: z.string(),
  change: z.enum(["added", "removed", "changed"]),
  before: fileEntry.optional(),
  after: fileEntry.optional(),
  ...textDiff.shape,
});
export type FileChange = z.infer<typeof fileChange>;

export const versionDiff = z.object({
  name: z.string(),
  from: versionInfo.nullable().describe("Null when a first version is compared with nothing."),
  to: versionInfo,
  summary: textDiff,
  content: textDiff,
  fields: z.array(fieldChange).describe("Every parsed field that differs, the contract's too."),
  files: z.array(fileChange),
});
export type VersionDiff = z.infer<typeof versionDiff>;

/** A hunk of a unified diff, whose lines each start with their sign, in the form of the API. */
export function numberedHunk({
  lines: marked,
  ...range
}: Omit<Hunk, "lines"> & { lines: string[] }): Hunk {
  let oldNumber = range.oldStart;
  let newNumber = range.newStart;
  const lines: DiffLine[] = [];
  for (const line of marked) {
    const text = line.slice(1);
    switch (line[0]) {
      case "-":
        lines.push({ kind: "removed", text, oldNumber: oldNumber++ });
        break;
      case "+":
        lines.push({ kind: "added", text, newNumber: newNumber++ });
        break;
      case " ":
        lines.push({ kind: "same", text, oldNumber: oldNumber++, newNumber: newNumber++ });
        break;
      default:
        (lines.at(-1) as DiffLine).noNewline = true;
    }
  }
  return { ...range, lines };
}
