import { mkdtemp, readdir, realpath, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { isProblem, Problem, withoutCredentials } from "@skillplane/contracts";
import {
  type FindOptions,
  type FoundSkill,
  findSkills,
  isSkillMd,
  isWithin,
  type Skipped,
} from "@skillplane/skill-format";
import { type GitUrl, parseGitUrl } from "./git-url.ts";
import { checkOut, locate } from "./remote.ts";
import { parseWebPage } from "./web-page.ts";
import { workTreeAt } from "./work-tree.ts";

export interface Fetched {
  /** The skills in the commit, each with its origin. A failed fetch gives one refusal. */
  find(options?: FindOptions): AsyncIterable<FoundSkill>;
  remove(): Promise<void>;
}

/** Fetches one commit of a repository into a temporary folder. */
export async function fetchFromGit(written: string): Promise<Fetched> {
  const scratch = await realpath(await mkdtemp(join(tmpdir(), "skillplane-git-")));
  const remove = (): Promise<void> => rm(scratch, { recursive: true, force: true });
  const page = parseWebPage(written);
  let repository = page ? withoutCredentials(page.url) : "a Git URL";
  try {
    const address = page ? await locate(page, scratch) : parseGitUrl(written);
    repository = address.repository;
    const root = await checkOut(address, scratch);
    const named = await within(root, join(root, address.path));
    const place = page ? await meantByPage(root, named) : named;
    return { find: (options) => findInCheckout(address, root, place, options), remove };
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

/** The page of a skill's file stands for the whole skill, and that of a README for its folder. */
async function meantByPage(root: string, path: string): Promise<string> {
  if ((await stat(path)).isDirectory()) return path;
  if (/^readme\b/i.test(basename(path))) return dirname(path);
  for (let folder = dirname(path); isWithin(root, folder); folder = dirname(folder)) {
    if ((await readdir(folder)).some(isSkillMd)) return folder;
  }
  return path;
}

async function* findInCheckout(
  { repository, ref }: GitUrl,
  root: string,
  place: string,
  options: FindOptions = {},
): AsyncIterable<FoundSkill> {
  const { revision, pathOf } = await workTreeAt(root);
  const { commit, author } = revision;
  const addressOf = (source: string): string => `${repository}#${ref}:${pathOf(source)}`;
  const onSkipped = (skipped: Skipped): void =>
    options.onSkipped?.({ ...skipped, source: addressOf(skipped.source) });
  const isFolder = (await stat(place)).isDirectory();
  for await (const found of findSkills(place, { ...options, onSkipped })) {
    const source = addressOf(found.source);
    const where = { source, folder: found.folder, path: found.path };
    if ("problem" in found) {
      const { code, message, extensions } = found.problem;
      const problem = new Problem(code, message.replaceAll(root, repository), extensions);
      yield { ...where, problem };
    } else if (!isFolder || isWithin(root, await realpath(found.source))) {
      const path = pathOf(found.source);
      yield { ...found, source, origin: { kind: "git", repository, path, commit, author } };
    } else {
      yield { ...where, problem: notInRepository() };
    }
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
