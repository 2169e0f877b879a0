import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isProblem, Problem } from "@skillplane/contracts";
import { type FoundSkill, findSkills, git, isWithin } from "@skillplane/skill-format";
import { type GitUrl, parseGitUrl, withoutSecrets } from "./git-url.ts";
import { workTreeAt } from "./work-tree.ts";

/** The files must be the commit's bytes, whatever this machine's settings. */
const AS_COMMITTED = ["core.autocrlf=false", "core.eol=lf"];

/** The skills in one commit of a repository, each with its origin. */
export async function* findInGit(written: string): AsyncIterable<FoundSkill> {
  const scratch = await realpath(await mkdtemp(join(tmpdir(), "skillplane-git-")));
  let repository = "a Git URL";
  try {
    const address = parseGitUrl(written);
    repository = address.repository;
    const root = await checkOut(address, scratch);
    const { revision, pathOf } = await workTreeAt(root);
    const { commit, author } = revision;

    for await (const found of findSkills(await within(root, join(root, address.path)))) {
      const path = pathOf(found.source);
      const place = { source: `${repository}#${address.ref}:${path}`, folder: found.folder };
      if ("problem" in found) {
        const { code, message, extensions } = found.problem;
        const problem = new Problem(code, message.replaceAll(root, repository), extensions);
        yield { ...place, problem };
      } else if (isWithin(root, await realpath(found.source))) {
        const origin = { kind: "git" as const, repository, path, commit, author };
        yield { ...place, files: found.files, origin };
      } else {
        yield { ...place, problem: notInRepository() };
      }
    }
  } catch (error) {
    if (!isProblem(error)) throw error;
    yield { source: repository, folder: undefined, problem: error };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Fetches rather than clones, since only that takes a commit id as well as a branch or a tag. */
async function checkOut({ url, repository, ref }: GitUrl, scratch: string): Promise<string> {
  // A skill at the top takes its folder's name when it states none.
  const name = repository.split(/[/:]/).findLast((part) => /^\w/.test(part)) ?? "repository";
  const root = join(scratch, name.replace(/\.git$/, ""));
  const settings = AS_COMMITTED.flatMap((setting) => ["-c", setting]);
  await mkdir(root);
  try {
    await git(root, "init", "--quiet", "--template=");
    await git(root, ...settings, "fetch", "--quiet", "--depth=1", "--no-tags", "--", url, ref);
    await git(root, ...settings, "checkout", "--quiet", "--detach", "FETCH_HEAD");
    return root;
  } catch (error) {
    const { code, stderr = "" } = error as { code?: unknown; stderr?: string };
    const cause = code === "ENOENT" ? "Install Git." : withoutSecrets(stderr.trim());
    throw new Problem("invalid_input", `Cannot fetch ${ref}. ${cause}`);
  }
}

/** A symlink in someone else's repository must not bring in this machine's files. */
async function within(root: string, path: string): Promise<string> {
  const real = await realpath(path).catch(() => undefined);
  if (real !== undefined && isWithin(root, real)) return real;
  throw notInRepository();
}

function notInRepository(): Problem {
  return new Problem("invalid_input", "The path is not in the repository, or links out of it.");
}
