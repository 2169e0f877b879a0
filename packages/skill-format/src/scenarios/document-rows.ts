// Finds the rows in a parsed JSON or YAML document, however its author has grouped them.

import { isJsonObject } from "@skillplane/contracts";
import { isLabelledList, isScenarioRow } from "./label.ts";
import { cellsOf, type FileRows, type Row } from "./row.ts";

/** The keys and indexes from the top of a document down to a value. */
export type Path = readonly (string | number)[];

/** The location of a document that is itself one row. */
export const WHOLE_FILE = "line 1";

/** Every row's location spells out its path, so these bound what a hostile file can cost. */
const MAX_DEPTH = 8;
const MAX_KEY_CHARACTERS = 128;

/** What the objects around a row say of it. */
interface Enclosing {
  path: Path;
  skill?: unknown;
  group?: string | undefined;
}

export function documentRows(document: unknown): FileRows {
  if (isRow(document)) return { rows: [rowOf(document, WHOLE_FILE)], isBlank: false };
  const rows = rowsIn(document, { path: [] });
  const { skill } = isJsonObject(document) ? cellsOf(Object.entries(document)) : {};
  return {
    rows,
    skill: typeof skill === "string" ? skill : undefined,
    isBlank: rows.length === 0 && hasEmptyList(document, 0),
  };
}

export function rowOf(item: unknown, location: string): Row {
  if (typeof item === "string") return { location, cells: { message: item }, isText: true };
  return { location, cells: cellsOf(isJsonObject(item) ? Object.entries(item) : []) };
}

/** Such as "item 2 of pdf.should_trigger". */
export function locationOf(path: Path): string {
  const steps = path.map((step) => (typeof step === "number" ? step + 1 : step));
  if (typeof path.at(-1) !== "number") return steps.join(".");
  const item = `item ${steps.pop()}`;
  return steps.length === 0 ? item : `${item} of ${steps.join(".")}`;
}

export function mayHoldRows(path: Path): boolean {
  const isShort = (step: Path[number]): boolean => String(step).length <= MAX_KEY_CHARACTERS;
  return path.length <= MAX_DEPTH && path.every(isShort);
}

function rowsIn(value: unknown, enclosing: Enclosing): Row[] {
  if (!mayHoldRows(enclosing.path)) return [];
  if (Array.isArray(value)) return rowsInList(value, enclosing);
  return isJsonObject(value) ? rowsInGroup(value, enclosing) : [];
}

function rowsInList(items: unknown[], enclosing: Enclosing): Row[] {
  return items.flatMap((item, index) => {
    const inner = { ...enclosing, path: [...enclosing.path, index] };
    return holdsRows(item) ? rowsIn(item, inner) : rowAt(item, inner);
  });
}

function rowsInGroup(object: Record<string, unknown>, outer: Enclosing): Row[] {
  const entries = Object.entries(object);
  const key = outer.path.at(-1);
  const name = typeof key === "number" ? object.name : key;
  const enclosing = {
    // A top-level `skill` is not passed to the rows, since the skill that holds the file overrides it.
    skill: key === undefined ? undefined : (cellsOf(entries).skill ?? outer.skill),
    group: typeof name === "string" ? name : outer.group,
  };
  return entries.flatMap(([key, value]) => {
    const inner = { ...enclosing, path: [...outer.path, key] };
    if (!isRow(value)) return rowsIn(value, inner);
    // An object under a key may be a row under its id, or just a judge's prompt. Only a row has a label.
    const row = rowAt(value, inner);
    return isScenarioRow(row) ? row : [];
  });
}

function rowAt(item: unknown, { path, skill, group }: Enclosing): Row {
  const row = rowOf(item, locationOf(path));
  const key = path.at(-2);
  const list = typeof key === "string" ? key : undefined;
  // As in `skills: {pdf: ["fill in this form"]}`.
  const isUnderSkill = path.at(-3) === "skills" && typeof item === "string";
  const outer = { ...(isUnderSkill && { expected: list }), ...(skill !== undefined && { skill }) };
  return { ...row, cells: { ...outer, ...row.cells }, list, group };
}

function isRow(value: unknown): boolean {
  if (!isJsonObject(value)) return false;
  const cells = cellsOf(Object.entries(value));
  return (typeof cells.message === "string" || "variables" in cells) && !holdsRows(value);
}

/** Whether an object has lists of rows, as against being a row with lists of names or checks. */
function holdsRows(value: unknown): boolean {
  if (!isJsonObject(value)) return false;
  const lists = Object.entries(value).filter(([, list]) => Array.isArray(list) || list === null);
  if (lists.length === 0) return false;
  const cells = cellsOf(Object.entries(value));
  const hasFlag = "shouldSelect" in cells && typeof cells.shouldSelect !== "object";
  const mayBeRow =
    hasFlag || ["message", "expectedSkills", "outputTest"].some((one) => one in cells);
  return lists.some(([key, list]) => {
    const items: unknown[] = Array.isArray(list) ? list : [];
    if (isLabelledList(key)) return !mayBeRow || items.some((item) => !isName(item));
    return items.some((item) => {
      if (!isJsonObject(item)) return false;
      const row = rowOf(item, "");
      return "message" in row.cells && (isScenarioRow(row) || !mayBeRow);
    });
  });
}

function isName(item: unknown): boolean {
  return typeof item === "string" && !/\s/.test(item);
}

/** YAML reads a key with nothing below it as null. */
function hasEmptyList(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || depth > MAX_DEPTH) return false;
  const inner = Object.values(value ?? {});
  return inner.length === 0 || inner.some((each) => hasEmptyList(each, depth + 1));
}
