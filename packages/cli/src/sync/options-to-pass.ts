import {
  deriveName,
  isReservedName,
  isValidName,
  Problem,
  type ProblemCode,
  type SourceSettings,
  type SourceSkill,
  type SyncedSkill,
} from "@skillplane/contracts";
import { foldersDownTo, globOf } from "@skillplane/skill-format";
import { shellWord } from "../terminal/shell.ts";
import type { SourceTree } from "./source-tree.ts";

const PREFIX_CHARACTERS = 20;
/** Past this many, leaving the clashing skills out is no real alternative to a prefix. */
const MOST_CLASHES_TO_EXCLUDE = 10;

const OPTION_BY_CODE: Partial<Record<ProblemCode, string>> = {
  stale: "--force",
  purged: "--force",
  in_use: "--on-used wait",
};

export interface RefusedSync {
  source: string;
  settings: SourceSettings;
  tree: Pick<SourceTree, "outlines" | "paths" | "named">;
  onServer: readonly SourceSkill[];
  refused: readonly SyncedSkill[];
  /** How many skills it would archive, if that is past the limit. */
  wouldArchive?: number | undefined;
}

/**
 * Each way to let a refused sync pass, as the options to add to it, quoted for a shell. None needs
 * an admin, and none leaves out a skill that the source has, since that would archive it.
 */
export function optionsToPass(sync: RefusedSync): string[] {
  const { refused, tree, wouldArchive } = sync;
  if (refused.some(({ code }) => !code || new Problem(code, "").retryable)) return [];
  // No option overrides a hold.
  if (refused.some(({ code }) => code === "held")) return [];
  const optionOf = ({ code }: SyncedSkill): string | undefined => code && OPTION_BY_CODE[code];
  const always = [
    ...new Set(refused.flatMap((row) => optionOf(row) ?? [])),
    ...(wouldArchive === undefined ? [] : [`--archive-up-to ${wouldArchive}`]),
  ];

  const others = refused.filter((row) => !optionOf(row));
  // `tree.named` lacks a skill that clashes with another in the same tree. No prefix helps that.
  const clashes = others.filter(
    ({ code, source }) =>
      (code === "name_taken" || code === "reserved_name") && tree.named.has(source),
  );
  const clashing = new Set(clashes);
  const rest = others.filter((row) => !clashing.has(row));
  const prefixed = clashes.length > 0 ? withPrefix(sync, rest) : undefined;
  const isWorthExcluding = !prefixed || clashes.length <= MOST_CLASHES_TO_EXCLUDE;
  const excluded = isWorthExcluding ? excluding(sync, others.map(sourceOf)) : undefined;
  return [prefixed, excluded].flatMap((options) =>
    options ? [...options, ...always].join(" ") : [],
  );
}

/** Only for a source with no skills yet, since a prefix would rename them all. */
function withPrefix(sync: RefusedSync, rest: SyncedSkill[]): string[] | undefined {
  const { source, settings, tree, onServer } = sync;
  if (settings.prefix || onServer.some(({ status }) => status !== "archived")) return undefined;
  const prefix = prefixFor(source);
  const tooLong = [...tree.named].filter(([, { name }]) => !isValidName(`${prefix}-${name}`));
  const excluded = excluding(sync, [...rest.map(sourceOf), ...tooLong.map(([path]) => path)]);
  return excluded && [`--prefix ${prefix}`, ...excluded];
}

function prefixFor(source: string): string {
  const name = deriveName(source) || "source";
  const whole = isReservedName(name) ? `from-${name}` : name;
  if (whole.length <= PREFIX_CHARACTERS) return whole;
  // It ends with a whole word where there is one.
  const lastBreak = whole.lastIndexOf("-", PREFIX_CHARACTERS);
  return whole.slice(0, lastBreak > 0 ? lastBreak : PREFIX_CHARACTERS);
}

/** Undefined if one of these skills cannot be left out. */
function excluding(
  { settings, tree, onServer }: RefusedSync,
  sources: readonly string[],
): string[] | undefined {
  if (sources.length === 0) return [];
  // A copy would take the place of the skill that is left out.
  const leaving = new Set(sources);
  const digests = new Set(
    tree.outlines.flatMap((one) => (leaving.has(one.source) ? one.digest : [])),
  );
  for (const { source, digest } of tree.outlines) if (digests.has(digest)) leaving.add(source);

  const isSynced = onServer.some(({ status, path }) => status === "active" && leaving.has(path));
  const paths = [...leaving].flatMap((source) => tree.paths.get(source) ?? []);
  const staying = [...tree.paths].flatMap(([source, path]) =>
    leaving.has(source) ? [] : (path ?? ""),
  );
  // No glob holds a line break, or the other characters that a terminal would act on.
  if (paths.some((path) => /\p{Cc}/u.test(path))) return undefined;
  if (isSynced || paths.length < leaving.size || staying.length === 0) return undefined;

  // The option replaces the remembered globs, so it repeats them.
  const globs = [...settings.exclude, ...foldersHolding(paths, staying).map(globOf)];
  return globs.map((glob) => `--exclude ${shellWord(glob)}`);
}

/** Few folders that hold these skills and none of the others. A lone skill gets its own folder. */
function foldersHolding(paths: readonly string[], others: readonly string[]): string[] {
  const shared = new Set(others.flatMap(foldersDownTo));
  const byFolder = new Map<string, string>();
  for (const path of paths) {
    const folder = foldersDownTo(path).find((above) => !shared.has(above)) ?? path;
    byFolder.set(folder, byFolder.has(folder) ? folder : path);
  }
  return [...byFolder.values()];
}

function sourceOf({ source }: SyncedSkill): string {
  return source;
}
