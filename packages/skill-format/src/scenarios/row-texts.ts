import { isJsonObject } from "@skillplane/contracts";
import { toLf } from "../text.ts";
import { csvRows } from "./csv-rows.ts";
import { isOneRow, rowOf } from "./json-rows.ts";
import { isJsonFile } from "./read-scenarios.ts";
import type { Cells } from "./row.ts";

/** A stretch of a scenario file's text. It has cells if it is a row. */
export interface Piece {
  text: string;
  cells?: Cells;
}

const BYTE_ORDER_MARK = "\uFEFF";
const AFTER_LINE_END = /(?<=\n|\r(?!\n))/;
const JSON_STRING_OR_PUNCTUATION = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{},]/g;
const LEADING_COMMA = /^\s*, ?/;

/** Divides a readable scenario file, so that one row can change and all else keep its bytes. */
export function piecesOf(path: string, text: string): Piece[] {
  if (text.startsWith(BYTE_ORDER_MARK)) {
    return [{ text: BYTE_ORDER_MARK }, ...piecesOf(path, text.slice(1))];
  }
  return isJsonFile(path, text) ? jsonPieces(text) : csvPieces(text);
}

/** An item of a JSON list starts with the comma before it, which goes if it has become the first. */
export function joinPieces(pieces: readonly Piece[]): string {
  const texts = pieces.map(({ text }, index) =>
    pieces[index - 1]?.text.endsWith("[") ? text.replace(LEADING_COMMA, "") : text,
  );
  return texts.join("");
}

function csvPieces(text: string): Piece[] {
  const lines = text.split(AFTER_LINE_END);
  const pieces: Piece[] = [];
  let done = 0;
  for (const { cells, firstLine, lastLine } of csvRows(toLf(text))) {
    pieces.push({ text: lines.slice(done, firstLine - 1).join("") });
    pieces.push({ text: lines.slice(firstLine - 1, lastLine).join(""), cells });
    done = lastLine;
  }
  return [...pieces, { text: lines.slice(done).join("") }];
}

function jsonPieces(text: string): Piece[] {
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch {
    // Then it is JSON Lines.
    return text.split(AFTER_LINE_END).map(jsonPiece);
  }
  if (Array.isArray(document)) return listPieces(text, "[");
  return isJsonObject(document) && !isOneRow(document) ? listPieces(text, "{[") : [jsonPiece(text)];
}

/** `nesting` is the brackets that are open around a row. */
function listPieces(text: string, nesting: string): Piece[] {
  const pieces: Piece[] = [];
  let open = "";
  let done = 0;
  for (const { 0: token, index } of text.matchAll(JSON_STRING_OR_PUNCTUATION)) {
    if (open === nesting && (token === "," || token === "]")) {
      const item = text.slice(done, index).trimEnd();
      pieces.push(jsonPiece(item));
      done += item.length;
    }
    if (token === "]" || token === "}") open = open.slice(0, -1);
    if (token === "[" || token === "{") open += token;
    if (token === "[" && open === nesting) {
      pieces.push({ text: text.slice(done, index + 1) });
      done = index + 1;
    }
  }
  return [...pieces, { text: text.slice(done) }];
}

function jsonPiece(text: string): Piece {
  const json = text.replace(LEADING_COMMA, "").trim();
  return json === "" ? { text } : { text, cells: rowOf(JSON.parse(json), "").cells };
}
