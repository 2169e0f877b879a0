import { isScalar, isSeq, type YAMLMap } from "yaml";
import { doubleQuoted } from "../text.ts";
import type { Entry, KeyPath, YamlFile } from "./yaml-file.ts";

// The library's own writer would lay out the whole file anew. These change one entry's text.

export type Value = string | number | boolean | null | Value[] | { [key: string]: Value };

/** Text that every YAML version and schema reads back as the same string. */
const PLAIN = /^\p{L}[\p{L}\p{M}\p{N} .,;'()/@^*+?!_-]*(?<! )$/u;
const KEYWORD = /^(true|false|yes|no|y|n|on|off|null|e\d+)$/i;

/** The file's text with `value` at `path`, adding the mappings on the way to it. */
export function withValue(file: YamlFile, path: KeyPath, value: Value): string {
  const { text } = file;
  const parentPath = path.slice(0, -1);
  const key = path.at(-1) ?? "";
  const parent = file.mapAt(parentPath);
  if (!parent) {
    if (parentPath.length > 0) return withValue(file, parentPath, { [key]: value });
    return `${text}${/(^|\n)$/.test(text) ? "" : "\n"}${key}:${block(value, "")}\n`;
  }
  const entry = file.entryAt(path);
  if (!entry) return withNewEntry(text, parent, key, value);

  const old = entry.value;
  const anchor = old?.anchor ? ` &${old.anchor}` : "";
  // Quotes show that a comment after the old value is no part of the new one.
  const isInline = parent.flow || (isSeq(old) && old.flow) || (isScalar(old) && old.comment);
  const written = isInline ? ` ${flow(value)}` : block(value, marginOf(text, parent));
  return splice(text, entry.key.range[1], endOf(text, entry), `:${anchor}${written}`);
}

/** The file's text without the entry at `path`, and without a mapping that this leaves empty. */
export function withoutEntry(file: YamlFile, path: KeyPath): string {
  const { text } = file;
  const parentPath = path.slice(0, -1);
  const parent = file.mapAt(parentPath);
  const entry = file.entryAt(path);
  if (!parent || !entry) return text;
  if (parent.items.length === 1 && parentPath.length > 0) return withoutEntry(file, parentPath);
  const start = entry.key.range[0];
  const end = endOf(text, entry);
  if (parent.flow) return text.slice(0, start) + text.slice(end).replace(/^\s*,\s*/, "");
  return splice(text, lineStart(text, start), lineEnd(text, end) + 1, "");
}

function withNewEntry(text: string, map: YAMLMap.Parsed, key: string, value: Value): string {
  const last = map.items.at(-1);
  if (map.flow || !last) {
    const at = last ? endOf(text, last) : map.range[0] + 1;
    return splice(text, at, at, `${last ? ", " : ""}${inlineKey(key)}: ${flow(value)}`);
  }
  const margin = marginOf(text, map);
  const at = lineEnd(text, endOf(text, last));
  return splice(text, at, at, `\n${margin}${plainOrQuoted(key)}:${block(value, margin)}`);
}

/** Between braces a comma would end a plain key. */
function inlineKey(key: string): string {
  return key.includes(",") ? doubleQuoted(key) : plainOrQuoted(key);
}

/** What follows `key:` in a mapping whose keys stand at `margin`. */
function block(value: Value, margin: string): string {
  const inner = `${margin}  `;
  if (typeof value === "string") return ` ${plainOrQuoted(value)}`;
  if (typeof value !== "object" || value === null) return ` ${value}`;
  const lines = Array.isArray(value)
    ? value.map((item) => `\n${inner}-${block(item, inner)}`)
    : Object.entries(value).map(
        ([key, item]) => `\n${inner}${plainOrQuoted(key)}:${block(item, inner)}`,
      );
  return lines.join("") || ` ${flow(value)}`;
}

function flow(value: Value): string {
  if (typeof value === "string") return doubleQuoted(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`;
  const entries = Object.entries(value).map(([key, item]) => `${doubleQuoted(key)}: ${flow(item)}`);
  return `{${entries.join(", ")}}`;
}

export function plainOrQuoted(text: string): string {
  return PLAIN.test(text) && !KEYWORD.test(text) ? text : doubleQuoted(text);
}

function endOf(text: string, entry: Entry): number {
  return text.slice(0, (entry.value ?? entry.key).range[1]).trimEnd().length;
}

function marginOf(text: string, map: YAMLMap.Parsed): string {
  return /^ */.exec(text.slice(lineStart(text, map.range[0])))?.[0] ?? "";
}

export function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf("\n") + 1;
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end === -1 ? text.length : end;
}

export function splice(text: string, start: number, end: number, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}
