import { execFile } from "node:child_process";
import { promisify } from "node:util";

/**
 * What ties Git to one repository. A hook has these set, and they would point every command at
 * the hook's. Settings given with `-c` stay, since they may hold a proxy or credentials.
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

/** A folder to run in, alone or with an index file to use in place of its repository's. */
type Place = string | { cwd: string; index: string };

/** Runs Git with no shell, and resolves to what it printed. */
export async function git(place: Place, ...args: string[]): Promise<string> {
  const { cwd, index } = typeof place === "string" ? { cwd: place, index: undefined } : place;
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.has(name));
  const env = {
    // Helpers such as `ext::` would run a command that the URL names.
    GIT_ALLOW_PROTOCOL: "https:http:ssh:git:file",
    GIT_TERMINAL_PROMPT: process.stdin.isTTY ? "1" : "0",
    ...Object.fromEntries(inherited),
    GIT_INDEX_FILE: index,
  };
  const { stdout } = await promisify(execFile)("git", args, { cwd, env, maxBuffer: Infinity });
  return stdout.trimEnd();
}
