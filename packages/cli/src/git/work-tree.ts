import { realpath } from "node:fs/promises";
import { relative, sep } from "node:path";
import { type Revision, withoutCredentials } from "@skillplane/contracts";
import { git } from "@skillplane/skill-format";

const AUTHOR_CHARACTERS = 256;

export interface WorkTree {
  revision: Revision;
  /** The path of something in the folder, as its repository knows it. */
  pathOf(path: string): string;
}

/** What Git knows of a folder. That is nothing outside a repository, or without Git. */
export async function workTreeAt(folder: string): Promise<WorkTree> {
  const ask = (...args: string[]): Promise<string> => git(folder, ...args).catch(() => "");
  const [root, remote, head, changes] = await Promise.all([
    ask("rev-parse", "--show-toplevel"),
    ask("config", "--get", "remote.origin.url"),
    ask("log", "-1", "--no-show-signature", "--format=%H%n%an"),
    ask("status", "--porcelain", "--", "."),
  ]);
  const [commit, author] = head.split("\n");
  const prefix = root && relative(root, await realpath(folder));
  return {
    revision: {
      repository: withoutCredentials(remote) || undefined,
      commit: commit || undefined,
      author: author?.slice(0, AUTHOR_CHARACTERS).toWellFormed() || undefined,
      uncommitted: changes !== "" || undefined,
    },
    pathOf: (path) =>
      [prefix, relative(folder, path)].filter(Boolean).join(sep).replaceAll(sep, "/") || ".",
  };
}
