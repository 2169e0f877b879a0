import { join, posix, relative, resolve, sep } from "node:path";
import { readGitConfig, resolveSetting, textOf, userFile } from "./config.ts";
import { trackedPaths } from "./index-file.ts";

export interface Repository {
  ignoreCase: boolean;
  /** The user's patterns and then the repository's own, which no commit holds. */
  excludes: string;
  /** Whether this file is tracked, or anything in this folder. */
  tracks(path: string): Promise<boolean>;
}

/** The repository whose work tree starts at this very folder, if there is one. */
export async function repositoryAt(root: string): Promise<Repository | undefined> {
  // In a submodule and in a linked work tree, `.git` is a file that names the real one.
  const linked = /^gitdir: (.+)/.exec(await textOf(join(root, ".git")))?.[1];
  const gitDir = resolve(root, linked?.trim() ?? ".git");
  if (!(await textOf(join(gitDir, "HEAD")))) return undefined;

  const commonDir = resolve(gitDir, (await textOf(join(gitDir, "commondir"))).trim());
  const config = await readGitConfig(commonDir);
  const ignoreCase = /^(?:true|yes|on|1)$/i.test(config.get("core.ignorecase") ?? "");
  const hashBytes = config.get("extensions.objectformat") === "sha256" ? 32 : 20;
  const excludeFiles = [
    resolveSetting(root, config.get("core.excludesfile") ?? userFile("ignore")),
    join(commonDir, "info", "exclude"),
  ];

  const fold = (path: string): string => (ignoreCase ? path.toLowerCase() : path).normalize();
  let tracked: Promise<Set<string>> | undefined;
  return {
    ignoreCase,
    excludes: (await Promise.all(excludeFiles.map(textOf))).join("\n"),
    tracks: async (path) => {
      tracked ??= trackedPaths(gitDir, hashBytes).then((paths) => withFolders(paths.map(fold)));
      return (await tracked).has(fold(gitPath(root, path)));
    },
  };
}

/** A path below a folder, as Git writes it. */
export function gitPath(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

function withFolders(paths: string[]): Set<string> {
  const all = new Set<string>();
  for (const path of paths) {
    for (let at = path; !all.has(at); at = posix.dirname(at)) all.add(at);
  }
  return all;
}
