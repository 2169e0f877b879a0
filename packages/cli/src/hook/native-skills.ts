import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { claudeFolder } from "../coding-agents/claude-folder.ts";
import type { HookClient } from "./events.ts";

const FRONTMATTER_NAME = /^name:[ \t]*["']?([^\s"']+)/m;
const NOT_FOR_USERS = /^user-invocable:[ \t]*["']?false/m;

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

/** Claude Code expands only a command that is the prompt's first word. */
function claudeCodeWillLoad(name: string, request: string, cwd: string): boolean {
  const command = /^\/(\S+)/.exec(request)?.[1];
  const isFromPlugin = command?.endsWith(`:${name}`);
  if (isFromPlugin) return true;
  if (command !== name) return false;

  // The model's `cd` moves `cwd`, perhaps out of the project.
  const projects = [cwd, process.env.CLAUDE_PROJECT_DIR || cwd].flatMap(upToRepository);
  const folders = new Set([homedir(), ...projects].map(claudeFolder));
  return [...folders].some((dir) => {
    const text = installedText(dir, name) ?? readIfAble(join(dir, "commands", `${name}.md`));
    return text !== undefined && !NOT_FOR_USERS.test(text);
  });
}

function codexWillLoad(name: string, request: string, cwd: string): boolean {
  if (!request.match(/\$[\w-]+/g)?.includes(`$${name}`)) return false;
  const above = upToRepository(cwd);
  const projects = above.some(isRepository) ? above : [cwd];
  const folders = [
    process.env.CODEX_HOME || join(homedir(), ".codex"),
    join(homedir(), ".agents"),
    ...projects.flatMap((dir) => [join(dir, ".agents"), join(dir, ".codex")]),
  ];
  // Codex drops a skill with a byte order mark or no frontmatter, as 0.1.0 could install one.
  return folders.some((dir) => installedText(dir, name)?.startsWith("---"));
}

/** The `SKILL.md` under a client's folder that has this name, as its folder's or in its frontmatter. */
function installedText(clientFolder: string, name: string): string | undefined {
  const root = join(clientFolder, "skills");
  for (const folder of namesIn(root)) {
    const text = readIfAble(join(root, folder, "SKILL.md"));
    if (text && (folder === name || FRONTMATTER_NAME.exec(text)?.[1] === name)) return text;
  }
  return undefined;
}

/** A folder and those above it, as far as a repository's root if there is one. */
function upToRepository(start: string): string[] {
  const folder = resolve(start);
  const isLast = isRepository(folder) || dirname(folder) === folder;
  return isLast ? [folder] : [folder, ...upToRepository(dirname(folder))];
}

function isRepository(folder: string): boolean {
  return existsSync(join(folder, ".git"));
}

// What cannot be read here cannot be loaded by the client either.

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function readIfAble(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return undefined;
  }
}
