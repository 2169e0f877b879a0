import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Problem } from "@skillplane/contracts";
import { isWithin } from "../files/is-within.ts";
import { quote } from "../text.ts";
import { git } from "./git.ts";
import { gitignoreMatcher, type Matcher, negationOf } from "./gitignore.ts";

/** Whether Git ignores what is at a real path. */
export type IsIgnored = (path: string, isFolder: boolean) => Promise<boolean>;

/**
 * What Git ignores in the tree at the real path `root`. The user named `root`, so it is read even
 * if Git ignores it, and the other patterns still apply within it.
 */
export function ignoredIn(root: string): IsIgnored {
  const byFolder = new Map<string, Promise<Matcher>>();

  function matcherIn(folder: string): Promise<Matcher> {
    const matcher = byFolder.get(folder) ?? findMatcher(folder);
    byFolder.set(folder, matcher);
    return matcher;
  }

  async function findMatcher(folder: string): Promise<Matcher> {
    if (folder === root) return matcherFor(root);
    const outer = await matcherIn(dirname(folder));
    if (outer(folder, true)) return () => true;
    // A submodule or another nested repository has rules of its own.
    return isRepository(folder) ? matcherFor(folder) : outer;
  }

  return async (path, isFolder) =>
    isWithin(root, dirname(path)) && (await matcherIn(dirname(path)))(path, isFolder);
}

async function matcherFor(folder: string): Promise<Matcher> {
  const top = withParents(folder).find(isRepository);
  const fromGit = top === undefined ? undefined : await askGit(top, folder);
  return fromGit ?? gitignoreMatcher(top ?? folder, folder);
}

/** Undefined where Git cannot answer: it is not installed, or it does not trust the repository. */
async function askGit(top: string, folder: string): Promise<Matcher | undefined> {
  // With no protocol allowed, a partial clone cannot start a fetch, or the program that makes one.
  const offline = { cwd: folder, env: { GIT_ALLOW_PROTOCOL: "" } };
  // Patterns on the command line win over all others. These re-include the folder and its parents.
  const negations = withParents(folder)
    .filter((parent) => !isWithin(parent, top))
    .map((parent) => `--exclude=${negationOf(top, parent)}`);

  async function list(...options: string[]): Promise<string[]> {
    const untracked = ["--others", "--exclude-standard", ...negations];
    const names = (await git(offline, "ls-files", "-z", ...untracked, ...options)).split("\0");
    // On macOS, Git and the disk may spell an accented name in different Unicode forms.
    return names.filter(Boolean).map((name) => resolve(folder, name).normalize());
  }

  try {
    // In lower case, since a tracked file may have been renamed to another case on the disk.
    const kept = new Set((await list("--cached")).map((path) => path.toLowerCase()));
    // A pattern such as `*` hides every file here. Git cannot skip it, so use our own matcher.
    if (kept.size === 0) return undefined;
    // Git 2.30 omits ignored files in untracked folders here, so a file must also be in `kept`.
    const ignored = new Set(await list("--ignored", "--directory"));
    return (path, isFolder) =>
      ignored.has(path.normalize()) || !(isFolder || kept.has(path.normalize().toLowerCase()));
  } catch {
    const isUsable = await git(offline, "rev-parse", "--git-dir").then(Boolean, () => false);
    if (!isUsable) return undefined;
    const detail = `Git cannot list the files in ${quote(folder)}, so what it ignores is unknown. See what \`git status\` says.`;
    throw new Problem("invalid_input", detail);
  }
}

function isRepository(folder: string): boolean {
  return existsSync(join(folder, ".git"));
}

/** The folder, then its parent, and so on to the root of the file system. */
function withParents(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withParents(dirname(folder))];
}
