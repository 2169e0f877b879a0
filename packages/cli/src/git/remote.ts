import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { Problem, withoutCredentials } from "@skillplane/contracts";
import { git } from "@skillplane/skill-format";
import { checkRef, type GitUrl, withoutSecrets } from "./git-url.ts";
import type { WebPage } from "./web-page.ts";

/** The files must be the commit's bytes, whatever this machine's settings. */
const AS_COMMITTED = ["core.autocrlf=false", "core.eol=lf"];
const FULL_COMMIT_ID = /^([\da-f]{40}|[\da-f]{64})$/;
const SHORT_COMMIT_ID = /^[\da-f]{7,39}$/;

/** Fetches rather than clones, since only that takes a commit id as well as a branch or a tag. */
export async function checkOut({ url, repository, ref }: GitUrl, scratch: string): Promise<string> {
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
    const hint = SHORT_COMMIT_ID.test(ref) ? " A commit's id must be given in full." : "";
    throw new Problem("invalid_input", `Cannot fetch ${ref}. ${causeOf(error)}${hint}`);
  }
}

/** Asks the host where the page's ref ends and its path begins. The longest branch or tag wins. */
export async function locate({ url, names }: WebPage, scratch: string): Promise<GitUrl> {
  const [first = ""] = names;
  const isPlain = names.length === 1 || first === "HEAD" || FULL_COMMIT_ID.test(first);
  const refs = isPlain ? new Set() : await refsAt(url, scratch);
  const last = names.findLastIndex((_, index) => refs.has(names.slice(0, index + 1).join("/")));
  const length = Math.max(1, last + 1);
  const ref = names.slice(0, length).join("/");
  checkRef(ref);
  return { url, repository: withoutCredentials(url), ref, path: names.slice(length).join("/") };
}

/** The branches and tags, both by their short names and in full. */
async function refsAt(url: string, scratch: string): Promise<Set<string>> {
  const listing = await git(scratch, "ls-remote", "--heads", "--tags", "--", url).catch((error) => {
    throw new Problem("invalid_input", `Cannot list its branches. ${causeOf(error)}`);
  });
  const matches = listing.matchAll(/\t(refs\/(?:heads|tags)\/(.+))/g);
  return new Set([...matches].flatMap((match) => match.slice(1)));
}

function causeOf(error: unknown): string {
  const { code, stderr = "" } = error as { code?: unknown; stderr?: string };
  return code === "ENOENT" ? "Install Git." : withoutSecrets(stderr.trim());
}
