import { isScalar, isSeq, type Scalar } from "yaml";
import { doubleQuoted } from "../text.ts";
import { lineEnd, lineStart, plainOrQuoted, splice, withValue } from "./splice.ts";
import { cleanText } from "./values.ts";
import type { KeyPath, YamlFile } from "./yaml-file.ts";

/**
 * The file's text with these items in the list at `path`. Those that it has keep their place, their
 * quotes and their comments, and the others follow them.
 */
export function withItems(file: YamlFile, path: KeyPath, items: string[]): string {
  const list = file.entryAt(path)?.value;
  if (!isSeq(list) || !list.items.every(isScalar)) return withValue(file, path, items);
  const present = list.items as Scalar.Parsed[];
  const last = present.at(-1);
  if (!last) return withValue(file, path, items);

  const textOf = (item: Scalar.Parsed): string => cleanText(item.source);
  const [had, wanted] = [new Set(present.map(textOf)), new Set(items)];
  const added = items.filter((item) => !had.has(item));
  const dropped = present.filter((item) => !wanted.has(textOf(item)));
  const [append, remove] = list.flow ? [appendInline, removeInline] : [appendLines, removeLines];
  // From the end backwards, so that each change leaves the earlier items' offsets valid.
  return dropped.reduceRight(remove, append(file.text, last, added));
}

function appendLines(text: string, last: Scalar.Parsed, added: string[]): string {
  const margin = /^ */.exec(text.slice(lineStart(text, last.range[0])))?.[0] ?? "";
  const at = lineEnd(text, endOf(text, last));
  return splice(text, at, at, added.map((item) => `\n${margin}- ${plainOrQuoted(item)}`).join(""));
}

function removeLines(text: string, item: Scalar.Parsed): string {
  return splice(text, lineStart(text, item.range[0]), lineEnd(text, endOf(text, item)) + 1, "");
}

function appendInline(text: string, last: Scalar.Parsed, added: string[]): string {
  const at = endOf(text, last);
  return splice(text, at, at, added.map((item) => `, ${doubleQuoted(item)}`).join(""));
}

function removeInline(text: string, item: Scalar.Parsed): string {
  const [before, after] = [text.slice(0, item.range[0]), text.slice(endOf(text, item))];
  const comma = /^\s*, */;
  return comma.test(after) ? before + after.replace(comma, "") : before.replace(/, *$/, "") + after;
}

function endOf(text: string, item: Scalar.Parsed): number {
  return text.slice(0, item.range[1]).trimEnd().length;
}
