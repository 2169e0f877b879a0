// Parses a scenario file, and tells trigger tests from the other files that are kept beside them.

import { catchRefusal, decodeUtf8, limits, Problem } from "@skillplane/contracts";
import { tooLarge } from "../files/sizes.ts";
import type { SkillFile } from "../files/skill-file.ts";
import { searchableText, toLf } from "../text.ts";
import { csvRows } from "./csv-rows.ts";
import { jsonRows } from "./json-rows.ts";
import { isScenarioRow, isUndecided, labelOfRow, looseNamesOf } from "./label.ts";
import type { FileRows, Row } from "./row.ts";
import {
  isDirectlyInEvals,
  isInEvals,
  isNamedForRouting,
  isNamedForTriggers,
  isSupporting,
} from "./scenario-files.ts";
import { yamlRows } from "./yaml-rows.ts";

export type File = Pick<SkillFile, "path" | "bytes">;

/** YAML takes many times the time and memory of JSON to parse. */
const YAML_FILE_BYTES = limits.scenarioFileBytes / 8;

const LABEL_KEY =
  /\b(?:should[-_]?(?:not[-_]?)?(?:trigger|select|fire|activate)\w*|expected[-_]?skills?)["']?[ ]*(?:[:,;|\t]|$)|(?:^|[,;|\t])"?(?:should trigger|expected skills?)"?(?:[,;|\t]|$)/im;
const OUTPUT_KEY = /"(?:expected_?(?:output|behaviou?r)|expectations|assertions|ground_?truth)"/i;

export interface ReadOptions {
  /** The user has said that the file holds scenarios. */
  isGiven: boolean;
  /** The skill of the rows that name none. */
  skill: string | undefined;
  /** Whether the names that a file's rows hold in a plain `expected` are those of skills. */
  areSkills(names: unknown[]): boolean;
}

export interface TestRows extends Pick<FileRows, "rows" | "skill"> {
  /** Whether the file is known to test triggering, whatever its keys. */
  isLoose: boolean;
}

/** The rows that should be scenarios: none, if it is another kind of file. */
export function testRowsOf(file: File, { isGiven, skill, areSkills }: ReadOptions): TestRows {
  const { path } = file;
  const isNamed = isNamedForTriggers(path, skill);
  // In `tests/`, a `triggers.json` may as well be about a database or a webhook.
  const mustHoldTests = isGiven || (isNamed && isInEvals(path));
  const parsed = catchRefusal(() => parse(file));
  if (parsed instanceof Problem) {
    if (mustHoldTests || mayBeTriggerTests(file)) throw parsed;
    return { rows: [], isLoose: false };
  }

  const isLoose = isNamed || areSkills(parsed.rows.flatMap(looseNamesOf)) || isGiven;
  const mayBeRoutes = isGiven || isNamed || isNamedForRouting(path, skill);
  const all = withoutOtherLists(
    mayBeRoutes ? withSkillsAsLabels(parsed.rows) : parsed.rows,
    isLoose,
  );
  const isOutputTest = ({ cells }: Row): boolean => "outputTest" in cells;
  const isMeant = (row: Row): boolean => hasLabel(row, isLoose) || isMislabelled(row);
  // A results or fixtures file has a test's keys too, so there only the plainest row marks it as tests.
  const isEvidence = isGiven || !isSupporting(path) ? isMeant : isPlainScenario;
  if (all.some(isEvidence)) {
    // Any other row without a label is a mistake, which must not go untested in silence.
    const rows = all.filter((row) => isMeant(row) || !(isOutputTest(row) || isUndecided(row)));
    return { rows, skill: parsed.skill, isLoose };
  }

  const hasMessages = all.some(({ cells }) => "message" in cells);
  const isExplained =
    parsed.isBlank || (all.length > 0 && all.every((row) => isOutputTest(row) || isUndecided(row)));
  const isFaulty = isGiven || (!isExplained && (mustHoldTests || (isNamed && hasMessages)));
  if (!isFaulty) return { rows: [], isLoose };
  const fix = "Give each row a query, and a should_trigger or an expected_skill.";
  throw new Problem("invalid_input", `${path} holds no scenarios that can be read. ${fix}`);
}

export function formatOf(path: string, text: string): "json" | "yaml" | "csv" {
  if (/\.[ct]sv$/i.test(path)) return "csv";
  if (/\.ya?ml$/i.test(path)) return "yaml";
  return /json\w?$/i.test(path) || /^\s*[[{]/.test(text) ? "json" : "csv";
}

/** Puts the place in front of a refusal's message. */
export function at<T>(location: string, read: () => T): T {
  const result = catchRefusal(read);
  if (result instanceof Problem) throw new Problem(result.code, `${location}: ${result.message}`);
  return result;
}

export function parse({ path, bytes }: File): FileRows {
  const limit = formatOf(path, "") === "yaml" ? YAML_FILE_BYTES : limits.scenarioFileBytes;
  if (bytes.length > limit) throw tooLarge(path, limit, "Split it.");
  const text = toLf(decodeUtf8(path, bytes));
  const rowsOf = { json: jsonRows, yaml: yamlRows, csv: csvRows }[formatOf(path, text)];
  return at(path, () => rowsOf(text));
}

/** Whether a file that cannot be parsed probably holds trigger tests, so that its error is reported. */
function mayBeTriggerTests({ path, bytes }: File): boolean {
  if (isSupporting(path)) return false;
  if (showsLabelKey(bytes)) return true;
  const text = textToSearch(bytes);
  // Broken JSON directly in `evals/` is assumed to be trigger tests, unless it looks like output tests.
  return isDirectlyInEvals(path) && formatOf(path, text) === "json" && !OUTPUT_KEY.test(text);
}

export function showsLabelKey(bytes: Uint8Array): boolean {
  return LABEL_KEY.test(textToSearch(bytes));
}

function textToSearch(bytes: Uint8Array): string {
  return searchableText(bytes.subarray(0, limits.scenarioFileBytes));
}

/** In a file of routes, `{query, skill}` with no label says where the message should go. */
function withSkillsAsLabels(rows: Row[]): Row[] {
  const isRoute = ({ cells }: Row): boolean =>
    Object.keys(cells).every((column) => ["message", "skill", "modelLabelled"].includes(column));
  const messages = rows.filter(({ cells, isText }) => !isText && "message" in cells);
  const areRoutes = messages.every((row) => isRoute(row) && "skill" in row.cells);
  if (!areRoutes || rows.some((row) => hasLabel(row, true))) return rows;
  return rows.map((row) => {
    const { skill, ...cells } = row.cells;
    return row.isText || skill === undefined
      ? row
      : { ...row, cells: { ...cells, expectedSkills: skill } };
  });
}

/** Beside the scenarios there may be lists of tags, authors or graders. */
function withoutOtherLists(rows: Row[], isLoose: boolean): Row[] {
  const holdsTests = (row: Row): boolean =>
    hasLabel(row, isLoose) || isMislabelled(row) || (!row.isText && "message" in row.cells);
  const lists = new Set(rows.filter(holdsTests).map(({ list }) => list));
  return rows.filter(({ list }) => list === undefined || lists.has(list));
}

function hasLabel(row: Row, isLoose: boolean): boolean {
  if (isScenarioRow(row)) return true;
  return isLoose && "message" in row.cells && labelOfRow(row, true) !== undefined;
}

function isPlainScenario({ cells }: Row): boolean {
  return (
    ("message" in cells && "shouldSelect" in cells) || ("variables" in cells && "expected" in cells)
  );
}

function isMislabelled({ cells }: Row): boolean {
  return cells.unknownLabel !== undefined;
}
