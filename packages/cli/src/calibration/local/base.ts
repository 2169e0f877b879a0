import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, realpath, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { Problem } from "@skillplane/contracts";
import type { LoadedSkill } from "@skillplane/selector";
import { readAnySkills, readLocalSkills } from "../../select/local-skills.ts";

/** The skills to compare with: those at a path, or those that `dir` held at a git ref. */
export async function readBase(dir: string, base: string): Promise<LoadedSkill[]> {
  if (existsSync(base)) return (await readLocalSkills(base)).skills;
  const scratch = await mkdtemp(join(tmpdir(), "skillplane-base-"));
  try {
    return (await readAnySkills([await checkOut(await realpath(dir), base, scratch)])).skills;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Copies `path` as it was at `ref`, through an index of its own, so the repository is untouched. */
async function checkOut(path: string, ref: string, scratch: string): Promise<string> {
  const isFolder = (await stat(path)).isDirectory();
  const folder = isFolder ? path : dirname(path);
  const env = { ...process.env, GIT_INDEX_FILE: join(scratch, "index") };
  const git = async (cwd: string, ...args: string[]): Promise<string> =>
    (await promisify(execFile)("git", args, { cwd, env })).stdout.trimEnd();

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
  const tree = `${commit}:${await git(folder, "rev-parse", "--show-prefix")}`;
  // A skill without a name in its frontmatter takes its folder's.
  const copy = join(scratch, "tree", basename(folder));
  await mkdir(copy, { recursive: true });
  const existed = await git(root, "rev-parse", "--verify", tree).then(Boolean, () => false);
  if (existed) {
    await git(root, "-c", "core.sparseCheckout=false", "read-tree", tree);
    await git(root, "checkout-index", "--all", `--prefix=${copy}/`);
  }
  return isFolder ? copy : join(copy, basename(path));
}
