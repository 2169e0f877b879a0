import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { HookClient } from "./events.ts";

/** Claude Code expands the commands that start a prompt, and no later ones. */
const LEADING_COMMANDS = /^(?:\/[\p{L}\p{M}\p{N}:_-]+(?:\s+|$))+/u;
const NOT_FOR_USERS = /^user-invocable:\s*["']?false/m;

/**
 * Whether the client is about to load its own copy of a skill, because the prompt names one that is
 * installed. It does so after the hook has run, so its transcript does not show that yet.
 */
export function willLoadItself(
  client: HookClient,
  name: string,
  { request, cwd }: { request: string; cwd: string },
): boolean {
  if (client === "claude-code") return claudeCodeWillLoad(name, request, cwd);
  if (client === "codex") return codexWillLoad(name, request, cwd);
  // Gemini CLI loads a skill only by a tool call, which its transcript shows.
  return false;
}

function claudeCodeWillLoad(name: string, request: string, cwd: string): boolean {
  const commands = LEADING_COMMANDS.exec(request)?.[0].split(/\s+/) ?? [];
  const isFromPlugin = commands.some((command) => command.endsWith(`:${name}`));
  if (isFromPlugin) return true;
  if (!commands.includes(`/${name}`)) return false;

  // The model's `cd` moves `cwd`, perhaps out of the project.
  const projects = [cwd, process.env.CLAUDE_PROJECT_DIR || cwd].flatMap(projectFolders);
  const folders = [
    process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"),
    ...projects.map((dir) => join(dir, ".claude")),
  ];
  const file = folders
    .flatMap((dir) => [join(dir, "skills", name, "SKILL.md"), join(dir, "commands", `${name}.md`)])
    .find((path) => existsSync(path));
  return file !== undefined && !NOT_FOR_USERS.test(readFileSync(file, "utf8"));
}

function codexWillLoad(name: string, request: string, cwd: string): boolean {
  if (!request.match(/\$[\w-]+/g)?.includes(`$${name}`)) return false;
  const folders = [
    process.env.CODEX_HOME || join(homedir(), ".codex"),
    join(homedir(), ".agents"),
    ...projectFolders(cwd).flatMap((dir) => [join(dir, ".agents"), join(dir, ".codex")]),
  ];
  return folders.some((dir) => existsSync(join(dir, "skills", name, "SKILL.md")));
}

/** A folder and those above it, up to its repository's root. Outside a repository, itself alone. */
function projectFolders(start: string): string[] {
  const folders: string[] = [];
  for (let dir = resolve(start); !folders.includes(dir); dir = dirname(dir)) {
    folders.push(dir);
    if (existsSync(join(dir, ".git"))) return folders;
  }
  return folders.slice(0, 1);
}
