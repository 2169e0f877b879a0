import { limits, Problem } from "@skillplane/contracts";
import { quote } from "../text.ts";

const SEGMENT_BYTES = 255;
const JUNK_NAMES = new Set([
  ".ds_store",
  "__macosx",
  "icon\r",
  "thumbs.db",
  "desktop.ini",
  "node_modules",
  "__pycache__",
  ".venv",
  ".tox",
  ".mypy_cache",
  ".pytest_cache",
  ".ruff_cache",
]);
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** What operating systems, package managers and Python's tools leave in a folder. */
export function isJunk(path: string): boolean {
  return path
    .toLowerCase()
    .split("/")
    .some(
      (name) => JUNK_NAMES.has(name) || name.startsWith("._") || name.endsWith(":zone.identifier"),
    );
}

/** Includes the spellings that Windows and macOS open as `.git`. */
export function isInGit(path: string): boolean {
  return path
    .replace(/\p{Cf}/gu, "")
    .split(/[/\\]/)
    .some((name) => /^(\.git|git~1)[. ]*(:|$)/i.test(name));
}

/** What an import passes over inside a skill's folder. */
export function isLeftOut(path: string): boolean {
  return isJunk(path) || isInGit(path);
}

export function failsOnWindows(path: string): boolean {
  return path.split("/").some((name) => /[<>:"|?*]|[. ]$/.test(name) || WINDOWS_DEVICE.test(name));
}

export function checkStaysInside(path: string): void {
  if (/^([/\\]|[a-z]:)/i.test(path)) {
    throw unsafe(`Refused path traversal: ${quote(path)} is an absolute path. Make it relative.`);
  }
  // Windows drops trailing spaces, so ".. " climbs too.
  if (path.split(/[/\\]/).some((name) => name.trimEnd() === "..")) {
    throw unsafe(`Refused path traversal: ${quote(path)} has a ".." segment. Remove that entry.`);
  }
}

/** Refuses paths that could not all be written, each as itself, inside one folder anywhere. */
export function checkPaths(paths: string[]): void {
  const files = new Map<string, string>();
  for (const path of paths) {
    checkPath(path);
    const twin = files.get(fold(path));
    if (twin !== undefined) throw duplicate(`${quote(twin)} and ${quote(path)} name one file`);
    files.set(fold(path), path);
  }
  for (const [folded, path] of files) {
    for (const slash of folded.matchAll(/\//g)) {
      const file = files.get(folded.slice(0, slash.index));
      if (file) throw duplicate(`${quote(file)} is a file and also a folder of ${quote(path)}`);
    }
  }
}

function checkPath(path: string): void {
  checkStaysInside(path);
  const names = path.split("/");
  if (
    Buffer.byteLength(path) > limits.pathBytes ||
    names.some((name) => Buffer.byteLength(name) > SEGMENT_BYTES)
  ) {
    throw new Problem(
      "limit_exceeded",
      `The path ${quote(path)} is past the limit of ${limits.pathBytes} bytes, or of ${SEGMENT_BYTES} for one name. Shorten it.`,
    );
  }
  if (/[\p{Cc}\p{Cs}\\]/u.test(path)) {
    throw unsafe(`The path ${quote(path)} holds a control character or a backslash. Rename it.`);
  }
  if (names.some((name) => /^[. ]*$/.test(name))) {
    throw unsafe(`The path ${quote(path)} has a segment that is empty or only dots. Rename it.`);
  }
  if (isInGit(path)) {
    throw unsafe(`The path ${quote(path)} is part of .git, which can run commands. Remove it.`);
  }
}

/** macOS and Windows open one file for names that differ in case or Unicode form. */
function fold(path: string): string {
  return path.normalize("NFD").toUpperCase().toLowerCase().normalize("NFD");
}

export function nameNotUtf8(path: string): Problem {
  const message = `The file name ${quote(path)} is not UTF-8. Rename it, or pack it with a tool that writes UTF-8 names.`;
  return new Problem("invalid_skill", message);
}

function duplicate(cause: string): Problem {
  return unsafe(`Refused a duplicate path: ${cause}. Remove or rename one.`);
}

function unsafe(message: string): Problem {
  return new Problem("unsafe_package", message);
}

/** `a/b` gives `a` and `a/b`. */
export function foldersDownTo(path: string): string[] {
  const names = path.split("/").filter(Boolean);
  return names.map((_, index) => names.slice(0, index + 1).join("/"));
}
