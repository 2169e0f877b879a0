import type { Overlap } from "@skillplane/contracts";
import { paragraphs, wholePercent } from "../../terminal/output.ts";
import { table } from "../../terminal/table.ts";

export interface OverlapList {
  overlaps: Overlap[];
  scorer: string;
}

export function describeOverlaps(
  { overlaps, scorer }: OverlapList,
  most = overlaps.length,
): string {
  const scored = `Scorer: ${scorer}.`;
  if (overlaps.length === 0) return `No two skills compete for the same messages. ${scored}`;
  const more = overlaps.length - most;
  return paragraphs(
    overlapTable(overlaps.slice(0, most)),
    more > 0 ? `"skillplane overlaps" lists ${more} more. ${scored}` : scored,
  );
}

export function overlapTable(overlaps: Overlap[]): string {
  const rows = overlaps.map((overlap) => [
    ...overlap.skills,
    wholePercent(overlap.similarity),
    groundsOf(overlap),
  ]);
  return table(["SKILL", "COMPETES WITH", "ALIKE", "ON THE WORDS"], rows);
}

export function groundsOf({ words }: Overlap): string {
  return words.length > 0 ? words.join(", ") : "(alike in meaning)";
}
