import { mkdir, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isProblem, Problem } from "@skillplane/contracts";
import { type FoundSkill, findSkills, git, isWithin } from "@skillplane/skill-format";
import { type GitUrl, parseGitUrl, withoutSecrets } from "./git-url.ts";
import { workTreeAt } from "./work-tree.ts";

/** The files must be the commit's bytes, whatever this machine's settings. */
const AS_COMMITTED = ["core.autocrlf=false", "core.eol=lf"];

export interface Fetched {
  /** The skills in the commit, each with its origin. A failed fetch gives one refusal. */
  find(): AsyncIterable<FoundSkill>;
  remove(): Promise<void>;
}

/** Fetches one commit of a repository into a temporary folder. */
export async function fetchFromGit(written: string): Promise<Fetched> {
  const scratch = await realpath(await mkdtemp(join(tmpdir(), "skillplane-git-")));
  const remove = (): Promise<void> => rm(scratch, { recursive: true, force: true });
  let repository = "a Git URL";
  try {
    const address = parseGitUrl(written);
    repository = address.repository;
    const root = await checkOut(address, scratch);
    const folder = await within(root, join(root, address.path));
    return { find: () => findInCheckout(address, root, folder), remove };
  } catch (error) {
    await remove();
    if (!isProblem(error)) throw error;
    const refusal = { source: repository, folder: undefined, problem: error };
    return {
      async *find(): AsyncIterable<FoundSkill> {
        yield refusal;
      },
      remove,
    };
  }
}

async function* findInCheckout(
  { repository, ref }: GitUrl,
  root: string,
  folder: string,
): AsyncIterable<FoundSkill> {
  const { revision, pathOf } = await workTreeAt(root);
  const { commit, author } = revision;
  for await (const found of findSkills(folder)) {
    const path = pathOf(found.source);
    const source = `${repository}#${ref}:${path}`;
    const place = { source, folder: found.folder, path: found.path };
    if ("problem" in found) {
      const { code, message, extensions } = found.problem;
      const problem = new Problem(code, message.replaceAll(root, repository), extensions);
      yield { ...place, problem };
    } else if (isWithin(root, await realpath(found.source))) {
      yield { ...found, source, origin: { kind: "git", repository, path, commit, author } };
    } else {
      yield { ...place, problem: notInRepository() };
    }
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
