import { existsSync } from "node:fs";
import { mkdir, mkdtemp, realpath, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { Problem } from "@skillplane/contracts";
import { git } from "@skillplane/skill-format";
import { orNoneFound } from "../../select/local-skills.ts";
import { warn } from "../../terminal/output.ts";
import type { TreeOptions } from "../../transfer/tree-options.ts";
import { type Repository, readAnyRepository } from "./repository.ts";

/** What to compare with: the skills at a path, or those that `dir` held at a git ref. */
export async function readBase(
  dir: string,
  base: string,
  { prefix, exclude }: TreeOptions,
): Promise<Repository> {
  if (existsSync(base)) return orNoneFound(await readAnyRepository(base, { prefix, exclude }));
  const scratch = await mkdtemp(join(tmpdir(), "skillplane-base-"));
  try {
    const copy = await checkOut(await realpath(dir), base, scratch);
    const read = await readAnyRepository(copy, { prefix, exclude, includeIgnored: true });
    if (read.skills.length === 0) warn(`${dir} had no skills at ${base} to compare with.`);
    return read;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Copies `path` as it was at `ref`, through an index of its own, so the repository is untouched. */
async function checkOut(path: string, ref: string, scratch: string): Promise<string> {
  const isFolder = (await stat(path)).isDirectory();
  const folder = isFolder ? path : dirname(path);
  const commit = await git(
    folder,
    "rev-parse",
    "--verify",
    "--end-of-options",
    `${ref}^{commit}`,
  ).catch((error: Error & { stderr?: string }) => {
    const cause = error.stderr?.trim() || error.message;
    const message = `--base "${ref}" is neither a path nor a git ref (${cause}). In a shallow clone, fetch it first.`;
    throw new Problem("invalid_input", message);
  });
  const root = await git(folder, "rev-parse", "--show-toplevel");
  const prefix = await prefixAt(commit, root, await git(folder, "rev-parse", "--show-prefix"));
  // A skill without a name in its frontmatter takes its folder's.
  const copy = join(scratch, "tree", basename(prefix || folder));
  await mkdir(copy, { recursive: true });
  if (prefix !== undefined) {
    const tree = `${commit}:${prefix}`;
    const ownIndex = { cwd: root, env: { GIT_INDEX_FILE: join(scratch, "index") } };
    await git(ownIndex, "-c", "core.sparseCheckout=false", "read-tree", tree);
    await git(ownIndex, "checkout-index", "--all", `--prefix=${copy}/`);
    // Skills are found differently at a repository's root, so `.git` marks the copy as one.
    if (prefix === "") await mkdir(join(copy, ".git"));
  }
  return isFolder ? copy : join(copy, basename(path));
}

/** Where a folder was at a commit. One that was moved since is traced by a file that moved with it. */
async function prefixAt(commit: string, root: string, prefix: string): Promise<string | undefined> {
  const tree = `${commit}:${prefix}`;
  if (await git(root, "rev-parse", "--verify", tree).then(Boolean, () => false)) return prefix;

  const renames = await git(
    root,
    "diff-index",
    "-M",
    "--diff-filter=R",
    "--name-status",
    "-z",
    commit,
  );
  for (const [, from = "", to = ""] of renames.matchAll(/R\d+\0([^\0]+)\0([^\0]+)/g)) {
    const within = to.slice(prefix.length);
    if (to.startsWith(prefix) && `/${from}`.endsWith(`/${within}`)) {
      return from.slice(0, -within.length);
    }
  }
  return undefined;
}
