import { isMap, isScalar, isSeq, type ParsedNode } from "yaml";
import { quote, storable } from "../text.ts";
import type { KeyPath, YamlFile } from "./yaml-file.ts";

export type Splitter = (text: string) => string[];

export function cleanText(text: string): string {
  return storable(text).trim();
}

export function cleanList(items: string[]): string[] {
  return [...new Set(items.map(cleanText))].filter((item) => item !== "");
}

/** A single value, such as a name or a version. */
export function textAt(file: YamlFile, path: KeyPath): string | undefined {
  const node = file.valueAt(path);
  if (isScalar(node)) return cleanText(node.source) || undefined;
  return reportInvalid(file, path, "one value");
}

/** A sentence, which YAML may have taken for something else. */
export function proseAt(file: YamlFile, path: KeyPath): string | undefined {
  return cleanText(proseOf(file, file.valueAt(path))) || undefined;
}

/** A YAML list, whose items stay whole, or one text that `split` divides. */
export function listAt(file: YamlFile, path: KeyPath, split: Splitter): string[] {
  const node = file.valueAt(path);
  if (isScalar(node)) return cleanList(split(node.source));
  if (!isSeq(node)) return reportInvalid(file, path, "a list") ?? [];
  const items = node.items.map((item) => proseOf(file, file.resolve(item)));
  const isUnquoted =
    node.flow && node.items.every((item) => isScalar(item) && item.type === "PLAIN");
  return cleanList(isUnquoted ? joinParentheses(items) : items);
}

/** YAML cuts `[Read, Bash(add, commit)]` at every comma, which makes two halves of a tool. */
function joinParentheses(items: string[]): string[] {
  const joined: string[] = [];
  let opened: number | undefined;
  for (const item of items) {
    joined.push(item);
    if (item.lastIndexOf("(") > item.lastIndexOf(")")) {
      opened ??= joined.length - 1;
    } else if (opened !== undefined && item.includes(")")) {
      joined.push(joined.splice(opened).join(", "));
      opened = undefined;
    }
  }
  return joined;
}

export function flagAt(file: YamlFile, path: KeyPath): boolean | undefined {
  const text = textAt(file, path);
  if (text === undefined) return undefined;
  if (/^(true|yes|y|on|1)$/i.test(text)) return true;
  if (/^(false|no|n|off|0)$/i.test(text)) return false;
  return reportInvalid(file, path, "true or false");
}

export function countAt(file: YamlFile, path: KeyPath): number | undefined {
  const text = textAt(file, path);
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  return reportInvalid(file, path, "a whole number");
}

export function positiveNumberAt(file: YamlFile, path: KeyPath): number | undefined {
  const text = textAt(file, path);
  if (text === undefined) return undefined;
  if (Number.isFinite(Number(text)) && Number(text) > 0) return Number(text);
  return reportInvalid(file, path, "a number above 0, such as 1.5");
}

export function checkMapAt(file: YamlFile, path: KeyPath): void {
  if (!isMap(file.valueAt(path))) reportInvalid(file, path, 'indented "key: value" lines');
}

function proseOf(file: YamlFile, node: ParsedNode | undefined): string {
  if (!node) return "";
  if (!isScalar(node)) {
    const message = "YAML reads this as a list or a mapping, but it was taken as text. Quote it.";
    file.report("invalid-value", message, node);
    return file.text.slice(node.range[0], node.range[1]).replace(/\s+/g, " ");
  }
  const after = file.text.slice(node.range[1], node.range[2]);
  if (node.type === "PLAIN" && /^[ \t]+#/.test(after)) {
    const message = `YAML reads ${quote(after.trim())} as a comment. If it is part of the text, quote the whole value.`;
    file.report("comment-in-value", message, node);
  }
  return node.source;
}

function reportInvalid(file: YamlFile, path: KeyPath, expected: string): undefined {
  const node = file.valueAt(path);
  if (node) {
    file.report("invalid-value", `${path.join(".")} was ignored. Write it as ${expected}.`, node);
  }
  return undefined;
}
