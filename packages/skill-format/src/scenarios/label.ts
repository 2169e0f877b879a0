// What a row says about skills, in any of the ways in which authors write that.

import { isJsonObject, Problem } from "@skillplane/contracts";
import { quote } from "../text.ts";
import { type Cells, isFilled, plainKey, type Row } from "./row.ts";

const VERB = "(?:trigger|select|fire|activate|invoke)";
const NOUN = "(?:prompts|queries|cases|examples|tests|messages)?";

/** As a list's key, or as a row's `type` or `expected`. */
const WANTED = new RegExp(`^(?:(?:should|must)${VERB}|positivetriggers)${NOUN}$`);
const UNWANTED = new RegExp(`^(?:(?:should|must)not${VERB}|negativetriggers|not?trigger)${NOUN}$`);
/** Tests of output use these words too. */
const LOOSELY_WANTED = new RegExp(`^(?:positives?|triggers?|activate|invoke)${NOUN}$`);
const LOOSELY_UNWANTED = new RegExp(
  `^(?:negatives?|(?:no|non|anti)triggers?|nearmiss(?:es)?|skip)${NOUN}$`,
);
const UNDECIDED = /^(?:edge|ambiguous|borderline|optional|either)/;
const NO_SKILL = /^(?:none|null|noskill|na|)$/;

export interface Label {
  /** Of the skill that the row is about. */
  shouldSelect?: boolean | undefined;
  /** The skills that it should select, as they are written. Empty if it needs none. */
  expected?: unknown[] | undefined;
  forbidden: unknown[];
  /** Neither needed nor wrong. */
  fair: unknown[];
}

/** Whether a row has the shape of a scenario, rather than of an output test or other data. */
export function isScenarioRow(row: Row): boolean {
  const { cells } = row;
  if ("variables" in cells && "expected" in cells) return true;
  return hasLabelKey(cells) || impliedFlag(row, false) !== undefined;
}

export function hasLabelKey(cells: Cells): boolean {
  const columns = ["shouldSelect", "shouldNotSelect", "expectedSkills", "forbiddenSkills"];
  return columns.some((column) => column in cells);
}

/** Whether a list's key gives its rows their label, as `should_not_trigger` does. */
export function isLabelledList(key: string): boolean {
  return flagOfWord(key, false) !== undefined;
}

/** Whether its author has said that either outcome is right. */
export function isUndecided({ cells, list }: Row): boolean {
  return [cells.kind, cells.expected, list].some((word) => UNDECIDED.test(plainWord(word)));
}

/**
 * A row's label, if it has one. `isLoose` also accepts forms that output tests use too, such as
 * `expected: true` and `type: negative`, so set it only for a file that is known to test
 * triggering.
 */
export function labelOfRow(row: Row, isLoose: boolean): Label | undefined {
  const { cells } = row;
  const { shouldSelect, shouldNotSelect } = cells;
  // Some write `should_trigger: pdf` with `should_not_trigger: [docx, xlsx]`.
  const forbidsByName = isFilled(shouldNotSelect) && flagOf(shouldNotSelect) === undefined;
  const expectsByName =
    (forbidsByName || Array.isArray(shouldSelect)) && flagOf(shouldSelect) === undefined;
  const flag =
    (expectsByName ? undefined : statedFlag(cells)) ??
    flagOf(cells.expectedSkills) ??
    impliedFlag(row, isLoose);

  // Beside a flag, a plain `expected` or `forbidden` is about the output.
  const plain = flag === undefined ? cells : {};
  const isNames = (cell: unknown): boolean => Array.isArray(cell) || (isLoose && mayBeNames(cell));
  const [written] = [
    expectsByName ? shouldSelect : undefined,
    flagOf(cells.expectedSkills) === undefined ? cells.expectedSkills : undefined,
    isNames(plain.expected) && !isUndecided(row) ? plain.expected : undefined,
  ].filter((cell) => cell !== undefined);
  const forbidden = [
    forbidsByName ? shouldNotSelect : undefined,
    cells.forbiddenSkills,
    isNames(plain.forbidden) ? plain.forbidden : undefined,
  ].flatMap(namesIn);
  if (flag === undefined && written === undefined && forbidden.length === 0) return undefined;

  const names = namesIn(written);
  const fair = namesIn(cells.fair);
  // `[none, pdf]` allows the skill, and does not demand it.
  if (itemsOf(written).length > names.length && names.length > 0) {
    return { shouldSelect: flag, expected: [], forbidden, fair: [...fair, ...names] };
  }
  return {
    shouldSelect: flag,
    expected: written === undefined ? undefined : names,
    forbidden,
    fair,
  };
}

/** The names in a row's plain `expected`, if that can be a list of skills at all. */
export function looseNamesOf({ cells }: Row): unknown[] {
  return mayBeNames(cells.expected) || Array.isArray(cells.expected) ? namesIn(cells.expected) : [];
}

export function readFlag(value: unknown, column: string): boolean {
  const flag = flagOf(value);
  if (flag !== undefined) return flag;
  const written = typeof value === "string" ? value.trim() : JSON.stringify(value ?? null);
  throw new Problem("invalid_input", `${column} is ${quote(written)}. Write true or false.`);
}

function statedFlag(cells: Cells): boolean | undefined {
  const { shouldSelect, shouldNotSelect } = cells;
  if (isFilled(shouldSelect)) return readFlag(shouldSelect, "should_trigger");
  const opposite = flagOf(shouldNotSelect);
  if (opposite !== undefined) return !opposite;
  const hasOtherLabel = "expectedSkills" in cells || isFilled(shouldNotSelect);
  if (!("shouldSelect" in cells) || hasOtherLabel) return undefined;
  return readFlag(shouldSelect, "should_trigger");
}

function impliedFlag({ cells, list }: Row, isLoose: boolean): boolean | undefined {
  const isNamed = "expectedSkills" in cells;
  const words = [cells.expected, cells.kind, ...assertedWords(cells), list];
  const flags = [
    flagOf(cells.triggers),
    ...words.map((word) => flagOfWord(word, false)),
    // skill-lab's `expected: trigger`.
    plainWord(cells.expected) === "trigger" ? true : undefined,
    ...(isLoose && !isNamed
      ? [flagOf(cells.expected), flagOf(cells.kind), ...words.map((word) => flagOfWord(word, true))]
      : []),
  ];
  return flags.find((flag) => flag !== undefined);
}

/** As in `"assertions": [{"type": "should_not_trigger", "value": true}]`. */
function assertedWords({ outputTest }: Cells): unknown[] {
  const assertions = Array.isArray(outputTest) ? outputTest.filter(isJsonObject) : [];
  return assertions.filter(({ value }) => flagOf(value ?? true)).map(({ type }) => type);
}

function flagOfWord(word: unknown, isLoose: boolean): boolean | undefined {
  const plain = plainWord(word);
  if ((isLoose ? LOOSELY_WANTED : WANTED).test(plain)) return true;
  return (isLoose ? LOOSELY_UNWANTED : UNWANTED).test(plain) ? false : undefined;
}

function flagOf(value: unknown): boolean | undefined {
  if (typeof value === "object") return undefined;
  const written = String(value).trim();
  if (/^(true|t|yes|y|1|1\.0)$/i.test(written)) return true;
  return /^(false|f|no|n|0|0\.0)$/i.test(written) ? false : undefined;
}

function mayBeNames(cell: unknown): boolean {
  if (cell === null) return true;
  return typeof cell === "string" && itemsOf(cell).every((item) => !/\s/.test(String(item)));
}

function namesIn(cell: unknown): unknown[] {
  return itemsOf(cell).filter((item) => typeof item !== "string" || !NO_SKILL.test(plainKey(item)));
}

/** A CSV cell holds a list as `a, b`, `a|b` or `["a", "b"]`. */
function itemsOf(cell: unknown): unknown[] {
  if (typeof cell !== "string") return [cell ?? []].flat().map((item) => item ?? "none");
  const items = cell.replace(/[[\]"']/g, "").split(/[,;|]/);
  return items.map((item) => item.trim()).filter((item) => item !== "");
}

function plainWord(word: unknown): string {
  return typeof word === "string" ? plainKey(word) : "";
}
