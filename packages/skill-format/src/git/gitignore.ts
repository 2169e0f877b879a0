import { readFileSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { isWithin } from "../files/is-within.ts";

/** Whether a path is ignored. Call it only for paths whose parent folder is not ignored. */
export type Matcher = (path: string, isFolder: boolean) => boolean;

/** The patterns of one `.gitignore`, which are relative to its folder. */
interface Patterns {
  folder: string;
  rules: Ignore;
}

/**
 * Applies the `.gitignore` files from the folder `top` down, without Git. `root` is the folder that
 * the user named, so a pattern that would ignore `root` itself is dropped.
 */
export function gitignoreMatcher(top: string, root: string, read = readFromDisk): Matcher {
  const byFolder = new Map<string, Patterns[]>();

  /** The nearest file first, which is the order in which they decide. */
  function patternsIn(folder: string): Patterns[] {
    const known = byFolder.get(folder);
    if (known) return known;
    const outer = folder === top ? [] : patternsIn(dirname(folder));
    const lines = linesOf(read(join(folder, ".gitignore"))).filter(
      (line) => isWithin(root, folder) || !verdict([patternsOf(folder, [line])], root, true),
    );
    const own = lines.length > 0 ? [patternsOf(folder, lines)] : [];
    const patterns = [...own, ...outer.map((each) => including(folder, each))];
    byFolder.set(folder, patterns);
    return patterns;
  }

  return (path, isFolder) => verdict(patternsIn(dirname(path)), path, isFolder) === true;
}

/** The pattern that stops a folder from being ignored. `path` is below the folder `base`. */
export function negationOf(base: string, path: string): string {
  return `!/${gitPath(base, path).replace(/[\\*?[]/g, "\\$&")}/`;
}

/** Undefined if no pattern speaks of the path. */
function verdict(patterns: Patterns[], path: string, isFolder: boolean): boolean | undefined {
  for (const { folder, rules } of patterns) {
    const { ignored, unignored } = rules.test(gitPath(folder, path) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return undefined;
}

/** A nearer file has re-included the folder, so these patterns must not ignore all that is in it. */
function including(entered: string, patterns: Patterns): Patterns {
  const { folder, rules } = patterns;
  if (!verdict([patterns], entered, true)) return patterns;
  return patternsOf(folder, [rules, negationOf(folder, entered)]);
}

function patternsOf(folder: string, lines: (string | Ignore)[]): Patterns {
  // Relative paths are allowed only so that a name such as `...` is not refused.
  return { folder, rules: ignore({ ignoreCase: false, allowRelativePaths: true }).add(lines) };
}

function readFromDisk(file: string): string {
  // Reading a pipe of this name would never end.
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file, "utf8") : "";
}

function linesOf(text: string): string[] {
  return text === "" ? [] : text.replaceAll("\uFEFF", "").split(/\r?\n/);
}

function gitPath(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}
