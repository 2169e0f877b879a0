// Files that look like trigger tests and are not run, so that a user can be told of them.

import { catchRefusal, Problem } from "@skillplane/contracts";
import { type File, parse, showsLabelKey } from "./file-rows.ts";
import { labelOfRow } from "./label.ts";
import { isInEvals, isScenarioFile, isSupporting } from "./scenario-files.ts";

const DATA_NEAR_TESTS = /^(?:tests?\/(?:[^/]+\/)?)?[^/]+\.(?:json|jsonl|ndjson|ya?ml|csv|tsv)$/i;

/** Data at the top or in `tests/`, under a name that is not read. */
export function mayBeMisplaced(path: string): boolean {
  return DATA_NEAR_TESTS.test(path) && !isScenarioFile({ path }) && !isSupporting(path);
}

export function isMisplaced(file: File): boolean {
  return mayBeMisplaced(file.path) && showsLabelKey(file.bytes);
}

/** Every row says yes or no, in words that a test of output could use too, such as `positive`. */
export function isAmbiguous(file: File): boolean {
  if (!isScenarioFile(file) || !isInEvals(file.path) || isSupporting(file.path)) return false;
  const verdict = catchRefusal(() => {
    const rows = parse(file).rows.filter(({ cells }) => "message" in cells);
    const flags = rows.map((row) =>
      "outputTest" in row.cells ? undefined : labelOfRow(row, true)?.shouldSelect,
    );
    return flags.length > 0 && !flags.includes(undefined);
  });
  return !(verdict instanceof Problem) && verdict;
}
