import { execFile } from "node:child_process";
import { promisify } from "node:util";

/**
 * The variables that point Git at one repository. Inside a Git hook they are set, and would send
 * every command to the hook's repository. Settings given with `-c` are kept, since they may hold a
 * proxy or credentials.
 */
const REPOSITORY_VARIABLES = new Set([
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_COMMON_DIR",
  "GIT_CONFIG",
  "GIT_DIR",
  "GIT_GRAFT_FILE",
  "GIT_IMPLICIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_NAMESPACE",
  "GIT_NO_REPLACE_OBJECTS",
  "GIT_OBJECT_DIRECTORY",
  "GIT_PREFIX",
  "GIT_QUARANTINE_PATH",
  "GIT_REPLACE_REF_BASE",
  "GIT_SHALLOW_FILE",
  "GIT_WORK_TREE",
]);

/** A repository's own configuration could otherwise have Git start any program. */
const NO_HOOKS = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor="];

/** The folder to run in, alone or with more environment variables. */
type Where = string | { cwd: string; env: Record<string, string> };

/** The one place that runs Git. It uses no shell, and resolves to what Git printed. */
export async function git(where: Where, ...args: string[]): Promise<string> {
  const { cwd, env: added } = typeof where === "string" ? { cwd: where, env: {} } : where;
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.has(name));
  const env = {
    // Helpers such as `ext::` would run a command that the URL names.
    GIT_ALLOW_PROTOCOL: "https:http:ssh:git:file",
    GIT_TERMINAL_PROMPT: process.stdin.isTTY ? "1" : "0",
    ...Object.fromEntries(inherited),
    ...added,
  };
  const options = { cwd, env, maxBuffer: Infinity };
  const { stdout } = await promisify(execFile)("git", [...NO_HOOKS, ...args], options);
  return stdout.trimEnd();
}
