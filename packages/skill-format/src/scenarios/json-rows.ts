import { isProblem, Problem, parseJson } from "@skillplane/contracts";
import { cellsOf, plainKey, type Row } from "./row.ts";

/** Keys that label a whole list: `{"should_trigger": [...], "should_not_trigger": [...]}`. */
const LIST_LABELS = new Map([
  ["shouldtrigger", true],
  ["shouldnottrigger", false],
]);

/** The rows of a JSON document or, if the text is not one, of JSON Lines. */
export function jsonRows(text: string): Row[] {
  const document = parse(text);
  if (!(document instanceof Problem)) return documentRows(document);

  const lines = text.split("\n").map((line, index) => ({ line: line.trim(), number: index + 1 }));
  const filled = lines.filter(({ line }) => line !== "");
  if (!/^\{.*\}$/s.test(filled[0]?.line ?? "")) throw document;
  return filled.map(({ line, number }) => {
    const value = parse(line);
    if (value instanceof Problem) {
      throw new Problem(value.code, `Line ${number} is not one whole JSON value.`);
    }
    return rowOf(value, `line ${number}`);
  });
}

function parse(text: string): unknown {
  try {
    return parseJson(Buffer.from(text));
  } catch (error) {
    return isProblem(error, "limit_exceeded")
      ? new Problem(error.code, `It is past the limit of ${error.extensions.limit}.`)
      : new Problem(
          "invalid_input",
          "It is not valid JSON. Check its commas, quotes and comments.",
        );
  }
}

function documentRows(document: unknown): Row[] {
  if (Array.isArray(document)) return document.map((item, at) => rowOf(item, `item ${at + 1}`));
  if (isOneRow(document)) return [rowOf(document, "line 1")];

  return entriesOf(document).flatMap(([key, list]) => {
    if (!Array.isArray(list)) return [];
    const shouldSelect = LIST_LABELS.get(plainKey(key));
    const rows = list.map((item, at) => rowOf(item, `item ${at + 1} of ${key}`));
    if (shouldSelect !== undefined) {
      return rows.map(({ location, cells }) => ({ location, cells: { shouldSelect, ...cells } }));
    }
    // Beside the scenarios there may be lists of tags or notes.
    return list.every((item) => typeof item === "string") ? [] : rows;
  });
}

/** Whether a document that is no list is itself a row, rather than an object of lists. */
export function isOneRow(document: unknown): boolean {
  const { cells } = rowOf(document, "line 1");
  return "message" in cells || "variables" in cells;
}

export function rowOf(item: unknown, location: string): Row {
  return {
    location,
    cells: typeof item === "string" ? { message: item } : cellsOf(entriesOf(item)),
  };
}

function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === "object" && value !== null ? Object.entries(value) : [];
}
