import type { Measures } from "@skillplane/selector";
import { measureCarrying, measureSets, type Validation } from "./cross-validation.ts";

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
  const lines = [...bySet, ...styles.map(([style, own]) => [`typed: ${style}`, own] as const)];
  console.log(`\n${scorer}, cross-validated by skill (%)`);
  console.table(
    Object.fromEntries(lines.map(([name, measures]) => [name, cellsOf(measures)])),
    COLUMNS,
  );
  console.log("A carried skill is kept by (%):", measureCarrying(validation));
}

function cellsOf(measures: Measures): Record<string, number> {
  return Object.fromEntries(
    COLUMNS.flatMap((column) => (measures[column] === null ? [] : [[column, measures[column]]])),
  );
}
