// Where a scenario file's rows are in its text, so that one can change and all else keep its bytes.

import { isMap, isScalar, isSeq, type ParsedNode, type YAMLSeq } from "yaml";
import { toLf } from "../text.ts";
import { parseYaml } from "../yaml/parse.ts";
import { lineStart } from "../yaml/splice.ts";
import { csvRows } from "./csv-rows.ts";
import { locationOf, mayHoldRows, type Path, WHOLE_FILE } from "./document-rows.ts";
import { formatOf } from "./file-rows.ts";

/** A stretch of a file's text. It has a location if it is a row. */
export interface Piece {
  text: string;
  location?: string;
}

/** An item of a list in brackets starts with the comma before it. */
type Spans = Map<string, [start: number, end: number]>;

const BYTE_ORDER_MARK = "\uFEFF";
const AFTER_LINE_END = /(?<=\n|\r(?!\n))/;
const JSON_STRING_OR_PUNCTUATION = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{},]/g;
const LEADING_COMMA = /^\s*, ?/;

/** Divides a readable file at these rows. One that is no item of a list gets no piece of its own. */
export function piecesOf(path: string, text: string, locations: readonly string[]): Piece[] {
  if (text.startsWith(BYTE_ORDER_MARK)) {
    return [{ text: BYTE_ORDER_MARK }, ...piecesOf(path, text.slice(1), locations)];
  }
  const spans = { json: jsonSpans, yaml: yamlSpans, csv: csvSpans }[formatOf(path, text)](text);
  const wanted = new Set(locations);
  const rows = [...spans].filter(([location]) => wanted.has(location));
  const pieces: Piece[] = [];
  let done = 0;
  for (const [location, [start, end]] of rows.sort(([, [a]], [, [b]]) => a - b)) {
    pieces.push({ text: text.slice(done, start) }, { text: text.slice(start, end), location });
    done = end;
  }
  return [...pieces, { text: text.slice(done) }];
}

/** The comma before an item goes if that has become the first of its list. */
export function joinPieces(pieces: readonly Piece[]): string {
  const filled = pieces.filter(({ text }) => text !== "");
  const texts = filled.map(({ text }, index) =>
    filled[index - 1]?.text.endsWith("[") ? text.replace(LEADING_COMMA, "") : text,
  );
  return texts.join("");
}

/** Where each line starts, and then where the text ends. */
function lineStarts(text: string): number[] {
  const starts = [0];
  for (const line of text.split(AFTER_LINE_END)) starts.push((starts.at(-1) ?? 0) + line.length);
  return starts;
}

function csvSpans(text: string): Spans {
  const starts = lineStarts(text);
  return new Map(
    csvRows(toLf(text)).rows.map(({ location, firstLine, lastLine }) => [
      location,
      [starts[firstLine - 1] ?? 0, starts[lastLine] ?? text.length],
    ]),
  );
}

function jsonSpans(text: string): Spans {
  try {
    JSON.parse(text);
  } catch {
    // Then it is JSON Lines.
    const starts = lineStarts(text);
    return new Map(starts.slice(1).map((end, at) => [`line ${at + 1}`, [starts[at] ?? 0, end]]));
  }

  const spans: Spans = new Map([[WHOLE_FILE, [0, text.length]]]);
  const open: { step: string | number; start: number }[] = [];
  let lastString = "";
  for (const { 0: token, index } of text.matchAll(JSON_STRING_OR_PUNCTUATION)) {
    const inner = open.at(-1);
    if (token.startsWith('"')) {
      lastString = token;
    } else if (token === "[" || token === "{") {
      if (typeof inner?.step === "string") inner.step = JSON.parse(lastString);
      open.push({ step: token === "[" ? 0 : "", start: index + 1 });
    } else {
      if (typeof inner?.step === "number") {
        const end = inner.start + text.slice(inner.start, index).trimEnd().length;
        const path = open.map(({ step }) => step);
        if (mayHoldRows(path.slice(0, -1))) spans.set(locationOf(path), [inner.start, end]);
        inner.step++;
        inner.start = end;
      }
      if (token !== ",") open.pop();
    }
  }
  return spans;
}

function yamlSpans(given: string): Spans {
  // The parser does not take a lone CR for a line end. This keeps every offset.
  const text = given.replace(/\r(?!\n)/g, "\n");
  const spans: Spans = new Map([[WHOLE_FILE, [0, text.length]]]);

  function walk(node: ParsedNode | null | undefined, path: Path): void {
    if (isMap(node)) {
      for (const { key, value } of node.items)
        if (isScalar(key)) walk(value, [...path, key.source]);
    }
    if (!isSeq(node) || !mayHoldRows(path)) return;
    for (const [index, item] of node.items.entries()) {
      spans.set(locationOf([...path, index]), spanOfItem(text, node, index));
      walk(item, [...path, index]);
    }
  }
  walk(parseYaml(text)?.contents, []);
  return spans;
}

function spanOfItem(text: string, list: YAMLSeq.Parsed, index: number): [number, number] {
  const item = list.items[index] as ParsedNode;
  if (list.flow) return [list.items[index - 1]?.range[1] ?? list.range[0] + 1, item.range[1]];

  // Whole lines, from that of its dash. The comments that follow are about the next item.
  let start = lineStart(text, item.range[0]);
  while (start > 0 && !/^ *-\s/.test(text.slice(start, item.range[0] + 1))) {
    start = lineStart(text, start - 1);
  }
  const lineEnd = text.indexOf("\n", endOfLastValue(item) - 1);
  return [start, lineEnd === -1 ? text.length : lineEnd + 1];
}

function endOfLastValue(node: ParsedNode): number {
  if (isMap(node) && !node.flow) {
    const pair = node.items.at(-1);
    // An empty value is placed after any comments below its key.
    const isEmpty = !pair?.value || pair.value.range[0] === pair.value.range[1];
    const last = isEmpty ? pair?.key : pair.value;
    return last ? endOfLastValue(last) : node.range[1];
  }
  const last = isSeq(node) && !node.flow ? node.items.at(-1) : undefined;
  return last ? endOfLastValue(last) : node.range[1];
}
