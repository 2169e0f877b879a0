import type { DiffLine, FieldChange, FileChange, Hunk, VersionDiff } from "@skillplane/contracts";
import { paragraphs } from "../terminal/output.ts";

const MARKS = { same: " ", removed: "-", added: "+" };
const OMISSIONS = { binary: "Binary files differ.", too_large: "Too large to compare by line." };

/** The fields that changed, then the files in unified format. */
export function describeDiff({ name, from, to, fields, files }: VersionDiff): string {
  const after = `${name}@${to.number} (${to.semver})`;
  const before = from ? `${name}@${from.number} (${from.semver})` : "nothing";
  if (files.length === 0) return `${before} and ${after} have the same files.`;
  return paragraphs(
    `From ${before} to ${after}`,
    fields.flatMap(fieldLines).join("\n"),
    ...files.map((file) => fileLines(file).join("\n")),
  );
}

function fieldLines({ path, before, after }: FieldChange): string[] {
  const lines = [`${path.join(".")}:`];
  if (before !== undefined) lines.push(`- ${JSON.stringify(before)}`);
  if (after !== undefined) lines.push(`+ ${JSON.stringify(after)}`);
  return lines;
}

function fileLines({ path, before, after, hunks, omitted }: FileChange): string[] {
  const lines = [
    `--- ${before ? `a/${path}` : "/dev/null"}`,
    `+++ ${after ? `b/${path}` : "/dev/null"}`,
  ];
  if (before && after && before.executable !== after.executable) {
    lines.push(after.executable ? "Now executable." : "No longer executable.");
  }
  if (omitted) lines.push(OMISSIONS[omitted]);
  return lines.concat(hunks.flatMap(hunkLines));
}

function hunkLines({ oldStart, oldLines, newStart, newLines, lines }: Hunk): string[] {
  const header = `@@ -${span(oldStart, oldLines)} +${span(newStart, newLines)} @@`;
  return [header, ...lines.map(markedLine)];
}

/** The format numbers an empty span by the line before it. */
function span(start: number, length: number): string {
  return `${length === 0 ? start - 1 : start},${length}`;
}

function markedLine({ kind, text, noNewline }: DiffLine): string {
  const line = MARKS[kind] + text.replace(/\r$/, "");
  return noNewline ? `${line}\n\\ No newline at end of file` : line;
}
