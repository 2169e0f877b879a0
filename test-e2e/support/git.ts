import { execFileSync } from "node:child_process";
import { folder } from "./files.ts";

const AS_ADA = ["-c", "user.name=Ada", "-c", "user.email=ada@example.com"];

/** A temporary Git repository, with these files in its first commit. */
export function repository(files: Record<string, string>) {
  const root = folder(files);
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args: string[]) =>
    execFileSync("git", [...AS_ADA, ...args], { cwd: root, env, encoding: "utf8" }).trim();
  function commit() {
    git("add", "--all");
    git("commit", "--quiet", "--message", "Change");
    return git("rev-parse", "HEAD");
  }
  git("init", "--quiet", "--initial-branch", "main");
  return { root, git, commit, first: commit() };
}
