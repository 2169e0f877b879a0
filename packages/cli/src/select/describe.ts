import type { Reason, SelectedSkill, SelectionPlan } from "@skillplane/contracts";
import { paragraphs } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";

const REASONS_SHOWN = 4;

export function describePlan(plan: SelectionPlan): string {
  const { selected, considered, explained = [], warnings } = plan;
  const selectedRows = selected.map((skill) => [
    skill.loaded ? skill.ref : `${skill.ref} (summary only)`,
    describeVia(skill),
    skill.score.toFixed(2),
    describeReasons(skill.reasons),
  ]);
  const consideredRows = considered.map(({ name, score, why }) => [name, score.toFixed(2), why]);

  return paragraphs(
    selected.length > 0
      ? table(["SELECTED", "VIA", "SCORE", "MATCHED"], selectedRows)
      : "No skill was selected.",
    considered.length > 0 && table(["CONSIDERED", "SCORE", "WHY NOT"], consideredRows),
    ...explained.map(({ name, score, why, reasons }) =>
      `${name} scored ${score.toFixed(2)}: ${why}\n${describeReasons(reasons)}`.trim(),
    ),
    warnings.map((warning) => `warning: ${warning}`).join("\n"),
  );
}

function describeVia({ via, neededBy }: SelectedSkill): string {
  return neededBy ? `${via} of ${neededBy}` : via;
}

function describeReasons(reasons: readonly Reason[]): string {
  return reasons
    .slice(0, REASONS_SHOWN)
    .map(({ matched, field, share }) => `"${matched}" in ${field} ${Math.round(share * 100)}%`)
    .join(", ");
}
