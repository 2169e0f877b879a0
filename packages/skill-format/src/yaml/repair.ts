import { limits } from "@skillplane/contracts";
import { isMap, isSeq } from "yaml";
import { parseYaml } from "./parse.ts";

/** Repair parses every entry by itself, which costs far more than one parse of the whole. */
const MAX_LINES = 1000;
/** Each level parses its lines again, so deeper mistakes are quoted whole. */
const MAX_DEPTH = 3;
const KEY = /^([\p{L}\p{N}_][\p{L}\p{N}_.-]*|"[^"]*"|'[^']*')[ \t]*[:：](?!\/\/)/u;
const ITEM = /^-(?=\s|$)/;
const BLOCK_SCALAR = /^[|>][+-]?$/;
/** Values that people wrap onto the next line without indenting it. */
const PROSE_KEY = /^(description|when.?to.?use)\b/i;

/**
 * Rewrites the entries that are not valid YAML into what their author meant, and leaves the rest.
 * Every line keeps its number, so findings still point into the original.
 */
export function repairYaml(text: string): string {
  const lines = text.split("\n");
  const isTooLong = lines.length > MAX_LINES || text.length > limits.frontmatterBytes;
  return isTooLong ? text : repairBlock(lines, 0).join("\n");
}

function repairBlock(lines: string[], depth: number): string[] {
  const untabbed = lines.map(withSpaces);
  const first = untabbed.find(hasContent) ?? "";
  const margin = " ".repeat(indentOf(first));
  const opener = depth > 0 && ITEM.test(first.trimStart()) ? ITEM : KEY;
  return splitEntries(untabbed, margin, opener).flatMap((entry) => {
    const end = entry.findLastIndex(hasContent) + 1;
    return [...repairEntry(entry.slice(0, end), margin, opener, depth), ...entry.slice(end)];
  });
}

function splitEntries(lines: string[], margin: string, opener: RegExp): string[][] {
  const entries: string[][] = [];
  for (const line of lines) {
    const entry = entries.at(-1);
    if (entry && continues(entry, line, margin, opener)) entry.push(line);
    else entries.push([line]);
  }
  return entries;
}

function continues(entry: string[], line: string, margin: string, opener: RegExp): boolean {
  const head = entry[0] ?? "";
  const text = line.trimStart();
  if (!hasContent(head)) return false;
  if (!hasContent(line) || indentOf(line) > margin.length) return true;
  if (opener.test(text)) return false;
  if (ITEM.test(text) || /^[\]}]/.test(text)) return true;
  return PROSE_KEY.test(head.trimStart()) && hasContent(entry.at(-1) ?? "");
}

function repairEntry(lines: string[], margin: string, opener: RegExp, depth: number): string[] {
  const [head, ...rest] = lines;
  if (head === undefined) return [];
  if (indentOf(head) === margin.length && isValid(lines, opener === KEY ? isMap : isSeq)) {
    return lines;
  }
  const match = opener.exec(head.trimStart());
  if (!match) return lines.map((line) => `# ${line}`);

  const lead = opener === KEY ? `${margin}${match[1]}:` : `${margin}-`;
  const value = head.trimStart().slice(match[0].length).trim();
  const indented = rest.map((line) => line.trim() && `${margin}  ${line.trim()}`);
  const isParent = !hasContent(value) && !PROSE_KEY.test(lead.trimStart()) && depth < MAX_DEPTH;
  const attempt = isParent
    ? [`${lead} ${value}`.trimEnd(), ...repairBlock(rest, depth + 1)]
    : [`${lead} ${value}`, ...indented];
  const isWhole =
    isParent || BLOCK_SCALAR.test(value) || /^["'[{]/.test(value) || rest.length === 0;
  if (isWhole && isValid(attempt, opener === KEY ? isMap : isSeq)) return attempt;
  return `${lead} ${singleQuoted([value, ...indented].join("\n"))}`.split("\n");
}

function singleQuoted(text: string): string {
  return `'${withoutOuterQuotes(text).replaceAll("'", "''")}'`;
}

/** `'It's late'` was meant as one quoted text, whereas `"Stop" or "go"` was not. */
function withoutOuterQuotes(text: string): string {
  const mark = text.charAt(0);
  if (!/["']/.test(mark) || !text.endsWith(mark)) return text;
  const inner = text.slice(1, -1);
  const next = inner.indexOf(mark);
  return next === -1 || /[\p{L}\p{N}]/u.test(inner.charAt(next + 1)) ? inner : text;
}

function isValid(lines: string[], hasShape: (node: unknown) => boolean): boolean {
  return hasShape(parseYaml(`${lines.join("\n")}\n`)?.contents);
}

/** YAML indents only with spaces; editors and web pages also use tabs and no-break spaces. */
function withSpaces(line: string): string {
  return line.replace(/^\s+/, (indent) => indent.replaceAll("\t", "  ").replace(/\s/g, " "));
}

function hasContent(line: string): boolean {
  return /^\s*[^\s#]/.test(line);
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
