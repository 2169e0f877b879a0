import type { ExplainedSkill, Reason, SelectedSkill, SelectionPlan } from "@skillplane/contracts";
import { paragraphs, wholePercent } from "../terminal/output.ts";
import { table } from "../terminal/table.ts";

const REASONS_SHOWN = 4;

export function describePlan(plan: SelectionPlan): string {
  const { selected, shortlist, considered, explained = [], glossary = [], warnings, scorer } = plan;
  const selectedRows = selected.map((skill) => [
    skill.loaded ? skill.ref : `${skill.ref} (summary only)`,
    describeVia(skill),
    skill.score.toFixed(2),
    wholePercent(skill.confidence),
    describeReasons(skill.reasons),
  ]);
  const shortlistRows = shortlist.map(({ ref, confidence, summary }) => [
    ref,
    wholePercent(confidence),
    summary,
  ]);
  const consideredRows = considered
    .filter(({ name }) => !shortlist.some((offered) => offered.name === name))
    .map(({ name, score, confidence, why }) => [
      name,
      score.toFixed(2),
      wholePercent(confidence),
      why,
    ]);

  return paragraphs(
    selected.length > 0
      ? table(["SELECTED", "VIA", "SCORE", "CONFIDENCE", "MATCHED"], selectedRows)
      : "No skill was selected.",
    shortlist.length > 0 && table(["SHORTLIST", "CONFIDENCE", "SUMMARY"], shortlistRows),
    consideredRows.length > 0 &&
      table(["CONSIDERED", "SCORE", "CONFIDENCE", "WHY NOT"], consideredRows),
    ...explained.map(describeExplained),
    glossary
      .map(({ term, meaning, skill }) => `Read "${term}" as "${meaning}", which ${skill} defines.`)
      .join("\n"),
    `Scorer: ${scorer}`,
    warnings.map((warning) => `warning: ${warning}`).join("\n"),
  );
}

function describeExplained(skill: ExplainedSkill): string {
  const { name, score, confidence, outcome, why, reasons } = skill;
  const standing = `confidence ${wholePercent(confidence)}, ${outcome}`;
  return `${name} scored ${score.toFixed(2)} (${standing}): ${why}\n${describeReasons(reasons)}`.trim();
}

function describeVia({ via, neededBy }: SelectedSkill): string {
  return neededBy ? `${via} of ${neededBy}` : via;
}

function describeReasons(reasons: readonly Reason[]): string {
  return reasons
    .slice(0, REASONS_SHOWN)
    .map(({ matched, field, share }) => {
      const source = matched === "" ? field : `"${matched}" in ${field}`;
      return `${source} ${wholePercent(share)}`;
    })
    .join(", ");
}
