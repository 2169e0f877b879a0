import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Set when this runs in a Git hook, where they would point every command at that repository. */
const REPOSITORY_VARIABLE =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES)$/;

/** Runs Git with no shell, and resolves to what it printed. */
export async function git(cwd: string, ...args: string[]): Promise<string> {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLE.test(name));
  const env = {
    // Helpers such as `ext::` would run a command that the URL names.
    GIT_ALLOW_PROTOCOL: "https:http:ssh:git:file",
    GIT_TERMINAL_PROMPT: process.stdin.isTTY ? "1" : "0",
    ...Object.fromEntries(inherited),
  };
  const { stdout } = await promisify(execFile)("git", args, { cwd, env, maxBuffer: Infinity });
  return stdout.trimEnd();
}
