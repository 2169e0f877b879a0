import { readFile, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";

const INCLUDE_DEPTH = 10;
const SECTION = /^\s*\[([^\]]*)\]/;
const SETTING = /^\s*([\w-]+)\s*(?:=\s*((?:"[^"]*"|[^#;"])*))?/;

/** Settings by their names in lower case, such as `core.excludesfile`. The last one counts. */
export async function readGitConfig(commonDir: string): Promise<Map<string, string>> {
  const {
    GIT_CONFIG_GLOBAL,
    GIT_CONFIG_SYSTEM = "/etc/gitconfig",
    GIT_CONFIG_NOSYSTEM,
  } = process.env;
  const files = [
    ...(GIT_CONFIG_NOSYSTEM ? [] : [GIT_CONFIG_SYSTEM]),
    ...(GIT_CONFIG_GLOBAL
      ? [GIT_CONFIG_GLOBAL]
      : [userFile("config"), join(homedir(), ".gitconfig")]),
    join(commonDir, "config"),
  ];
  const settings = new Map<string, string>();
  for (const file of files) await readInto(settings, file, INCLUDE_DEPTH);
  return settings;
}

export function userFile(name: string): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", name);
}

export function resolveSetting(folder: string, path: string): string {
  return path.startsWith("~/") ? join(homedir(), path.slice(2)) : resolve(folder, path);
}

/** A file that is absent or cannot be read says nothing, as for Git. A pipe would never end. */
export async function textOf(path: string): Promise<string> {
  try {
    return (await stat(path)).isFile() ? await readFile(path, "utf8") : "";
  } catch {
    return "";
  }
}

async function readInto(settings: Map<string, string>, file: string, depth: number): Promise<void> {
  let section = "";
  for (const line of (await textOf(file)).split("\n")) {
    section = SECTION.exec(line)?.[1]?.trim() ?? section;
    const [, key, written = "true"] = SETTING.exec(line.replace(SECTION, "")) ?? [];
    if (key === undefined) continue;
    const name = `${section}.${key}`.toLowerCase();
    const value = written.trim().replaceAll('"', "").replaceAll("\\\\", "\\");
    settings.set(name, value);
    if (name === "include.path" && depth > 0) {
      await readInto(settings, resolveSetting(dirname(file), value), depth - 1);
    }
  }
}
