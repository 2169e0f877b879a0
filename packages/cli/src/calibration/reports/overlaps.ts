import type { Overlap } from "@skillplane/contracts";
import { paragraphs } from "../../terminal/output.ts";
import { table } from "../../terminal/table.ts";

export function describeOverlaps(overlaps: Overlap[], most = overlaps.length): string {
  if (overlaps.length === 0) return "No two skills compete for the same messages.";
  const rows = overlaps
    .slice(0, most)
    .map(({ skills, similarity, words }) => [...skills, percent(similarity), words.join(", ")]);
  const more = overlaps.length - rows.length;
  return paragraphs(
    table(["SKILL", "COMPETES WITH", "ALIKE", "ON THE WORDS"], rows),
    more > 0 && `"skillplane overlaps" lists ${more} more.`,
  );
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}
