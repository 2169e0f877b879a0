import { dirname, join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { isWithin } from "../skill-folder.ts";
import { textOf } from "./config.ts";
import { gitPath, type Repository, repositoryAt } from "./repository.ts";

/** Whether Git ignores what is at a real path. */
export type IsIgnored = (path: string, isFolder: boolean) => Promise<boolean>;

/** The patterns of one file, which are relative to its folder. */
interface Patterns {
  folder: string;
  matcher: Ignore;
}

/** What holds for the entries of one folder. */
interface Rules {
  repository: Repository | undefined;
  /** The nearest first, which is the order in which they decide. */
  patterns: Patterns[];
  /** Within an ignored folder no pattern brings anything back. */
  isIgnored: boolean;
}

const NO_RULES: Rules = { repository: undefined, patterns: [], isIgnored: false };

/**
 * What Git ignores in the tree at the real path `root`. Whoever names an ignored folder means it
 * to be read, so the patterns that hide the tree itself are dropped, and the others still apply.
 * Outside a repository only the tree's own `.gitignore` files count.
 */
export function ignoredIn(root: string): IsIgnored {
  const byFolder = new Map<string, Promise<Rules>>();

  function rulesIn(folder: string): Promise<Rules> {
    const rules = byFolder.get(folder) ?? readRules(folder);
    byFolder.set(folder, rules);
    return rules;
  }

  async function readRules(folder: string): Promise<Rules> {
    const repository = await repositoryAt(folder);
    const outer = repository ? { ...NO_RULES, repository } : await inherited(folder);
    if (!outer.repository && !isWithin(root, folder)) return outer;
    const text = `${repository?.excludes ?? ""}\n${await textOf(join(folder, ".gitignore"))}`;
    if (text.trim() === "") return outer;

    const lines = text.replaceAll("\uFEFF", "").split(/\r?\n/);
    const own = patternsOf(folder, lines, outer);
    const isAboveRoot = folder !== root && isWithin(folder, root);
    const hidesRoot = (line: string): boolean =>
      verdict([patternsOf(folder, [line], outer)], root, true) === true;
    const kept =
      isAboveRoot && verdict([own], root, true)
        ? patternsOf(
            folder,
            lines.filter((line) => !hidesRoot(line)),
            outer,
          )
        : own;
    return { ...outer, patterns: [kept, ...outer.patterns] };
  }

  async function inherited(folder: string): Promise<Rules> {
    if (dirname(folder) === folder) return NO_RULES;
    const outer = await rulesIn(dirname(folder));
    if (matches(outer, folder, true)) return { ...outer, isIgnored: true };
    return { ...outer, patterns: outer.patterns.map((each) => entering(folder, each, outer)) };
  }

  return async (path, isFolder) => {
    const rules = await rulesIn(dirname(path));
    return matches(rules, path, isFolder) && !(await rules.repository?.tracks(path));
  };
}

function matches({ isIgnored, patterns }: Rules, path: string, isFolder: boolean): boolean {
  return isIgnored || verdict(patterns, path, isFolder) === true;
}

/** Undefined if no pattern speaks of the path. */
function verdict(patterns: Patterns[], path: string, isFolder: boolean): boolean | undefined {
  for (const { folder, matcher } of patterns) {
    const { ignored, unignored } = matcher.test(gitPath(folder, path) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return undefined;
}

/** A nearer file may bring back a folder that these patterns hide, and with it what is inside. */
function entering(entered: string, patterns: Patterns, rules: Rules): Patterns {
  if (!verdict([patterns], entered, true)) return patterns;
  const literal = gitPath(patterns.folder, entered).replace(/[\\*?[]/g, "\\$&");
  return patternsOf(patterns.folder, [patterns.matcher, `!/${literal}/`], rules);
}

function patternsOf(folder: string, lines: (string | Ignore)[], { repository }: Rules): Patterns {
  // Relative paths are allowed only so that a name such as `...` is not refused.
  const options = { ignoreCase: repository?.ignoreCase ?? false, allowRelativePaths: true };
  return { folder, matcher: ignore(options).add(lines) };
}
