import { isUtf8 } from "node:buffer";
import { decodeUtf8 } from "@skillplane/contracts";
import { maskSecrets } from "./review/secrets.ts";

const QUOTED_CHARACTERS = 120;
const UTF_16_MARKS = ["fffe", "feff"];

/** The text of a skill's file, with its byte order mark and line ends as they are. */
export function decodeText(path: string, bytes: Uint8Array): string {
  return decodeUtf8(path, bytes, { keepByteOrderMark: true, code: "invalid_skill" });
}

/** Any file as text to search for secrets, even if it is binary or PowerShell's UTF-16. */
export function searchableText(bytes: Uint8Array): string {
  const buffer = asBuffer(bytes);
  const mark = buffer.toString("hex", 0, 2);
  if (!UTF_16_MARKS.includes(mark)) return toLf(buffer.toString());
  // Searches look only for ASCII, which UTF-16 stores as the same bytes with NULs between them.
  return toLf(buffer.toString("utf8", 2).replaceAll("\0", ""));
}

export function isText(bytes: Uint8Array): boolean {
  return isUtf8(bytes) && !asBuffer(bytes).includes(0);
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function toLf(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** The line end that a text uses first. */
export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

/** Databases refuse NUL and lone surrogates, and YAML escapes can spell both. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** For names that are shown as they are, and so must not steer a terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, "\uFFFD");
}

export function firstCharacters(text: string, count: number): string {
  // A code point is at most two units, so the first slice bounds the work.
  return [...text.slice(0, count * 2)].slice(0, count).join("");
}

/** A double-quoted string that is valid JSON and YAML, and holds no control character. */
export function doubleQuoted(text: string): string {
  return JSON.stringify(text).replace(
    /[\p{Cc}\u2028\u2029\uFEFF\uFFFE\uFFFF]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Untrusted text, made short and safe to put in a message. */
export function quote(text: string): string {
  // Masked before the cut, which could leave too little of a secret to recognise.
  const masked = maskSecrets(text.slice(0, 4 * QUOTED_CHARACTERS));
  const start = firstCharacters(masked, QUOTED_CHARACTERS);
  return doubleQuoted(start === masked ? start : `${start}…`);
}

/** Orders by code unit, which no locale changes. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
