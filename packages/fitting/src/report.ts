import type { Measures, PlanSource } from "@skillplane/selector";
import { measureCarrying, measureSets, type Validation } from "./cross-validation.ts";
import { measureParaphrases } from "./paraphrases.ts";
import { measureTraining, type TrainingEffect } from "./training.ts";

type Line = [name: string, measures: Measures];

const COLUMNS = [
  "hitAt1",
  "loaded",
  "served",
  "precision",
  "forbidden",
  "wrong",
  "offered",
] as const;

export function printMeasures(scorer: string, validation: Validation): void {
  const bySet = measureSets(validation);
  const styles = Object.entries(bySet.get("typed")?.byStyle ?? {});
  printTable(`${scorer}, cross-validated by skill (%)`, [
    ...bySet,
    ...styles.map(([style, own]): Line => [`typed: ${style}`, own]),
  ]);
  console.log("A carried skill is kept by (%):", measureCarrying(validation));
}

export async function printTraining(scorer: string, validation: Validation): Promise<void> {
  const lines: Line[] = [];
  for (const count of [3, 10]) {
    const { trained } = await measureTraining(validation, count);
    lines.push(...linesOf(`${count} examples`, trained));
  }
  for (const half of [0, 1] as const) {
    const { trained, others } = await measureTraining(validation, 10, half);
    const name = `half ${half + 1}`;
    lines.push(...linesOf(name, trained), ...linesOf(`${name}, the others`, others));
  }
  printTable(`${scorer}, trained on dev-tools, cross-validated by skill (%)`, lines);
}

export function printParaphrases(title: string, source: PlanSource): void {
  printTable(`${title} (%)`, Object.entries(measureParaphrases(source)));
}

function linesOf(name: string, { before, after }: TrainingEffect): Line[] {
  return [
    [`${name}: before`, before],
    [`${name}: after`, after],
  ];
}

function printTable(title: string, lines: Line[]): void {
  console.log(`\n${title}`);
  console.table(
    Object.fromEntries(lines.map(([name, measures]) => [name, cellsOf(measures)])),
    COLUMNS,
  );
}

function cellsOf(measures: Measures): Record<string, number> {
  return Object.fromEntries(
    COLUMNS.flatMap((column) => (measures[column] === null ? [] : [[column, measures[column]]])),
  );
}
