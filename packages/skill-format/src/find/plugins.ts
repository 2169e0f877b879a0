import { posix } from "node:path";
import { decodeUtf8, isJsonObject } from "@skillplane/contracts";
import { foldersDownTo } from "../files/paths.ts";
import { nameFrom } from "../read/name.ts";

/** Where Claude Code, Codex, Cursor and Copilot keep a plugin's or a marketplace's manifest. */
const MANIFEST_FOLDERS = [
  ".claude-plugin",
  ".codex-plugin",
  ".cursor-plugin",
  ".github/plugin",
  ".agents/plugins",
  ".plugin",
  ".",
];

export const MAX_MANIFEST_BYTES = 4 * 1024 * 1024;

/** A file of the tree by its path from the root. Undefined if it is absent or cannot be read. */
export type ReadFile = (path: string) => Promise<Uint8Array | undefined>;

/** Finds the plugin that a skill belongs to, from the manifests in the folders above it. */
export class Plugins {
  readonly #read: ReadFile;
  readonly #visited = new Set<string>();
  /** By the folder of a plugin, or of a skill that a marketplace lists under one. */
  readonly #names = new Map<string, string>();

  constructor(read: ReadFile) {
    this.#read = read;
  }

  /** `path` is the skill's folder from the root, and `files` are the paths within that folder. */
  async of(path: string, files: readonly { path: string }[]): Promise<string | undefined> {
    const folders = [".", ...foldersDownTo(path)];
    for (const folder of folders.slice(0, -1)) await this.#visit(folder);
    // Few skills are plugins themselves, so read the skill's own folder only if it has a manifest.
    if (files.some((file) => file.path.endsWith("plugin.json"))) await this.#visit(path || ".");
    return folders.map((folder) => this.#names.get(folder)).findLast(Boolean);
  }

  async #visit(folder: string): Promise<void> {
    if (this.#visited.has(folder)) return;
    this.#visited.add(folder);
    const [marketplaces, [plugin]] = await Promise.all([
      this.#manifests(folder, "marketplace.json"),
      this.#manifests(folder, "plugin.json"),
    ]);
    for (const [path, name] of marketplaces.flatMap(listedIn)) {
      this.#names.set(posix.join(folder, path).replace(/\/$/, ""), name);
    }
    if (!plugin) return;
    const name = nameOf(plugin) ?? this.#names.get(folder) ?? nameFrom(posix.basename(folder));
    if (name) this.#names.set(folder, name);
  }

  async #manifests(folder: string, file: string): Promise<Record<string, unknown>[]> {
    const paths = MANIFEST_FOLDERS.map((within) => posix.join(folder, within, file));
    const found = await Promise.all(paths.map(this.#read));
    return found.filter((bytes) => bytes !== undefined).map(parsed);
  }
}

/** A broken manifest still marks its folder as a plugin. */
function parsed(bytes: Uint8Array): Record<string, unknown> {
  try {
    return objectOf(JSON.parse(decodeUtf8("The manifest", bytes)));
  } catch {
    return {};
  }
}

/** The folders that a marketplace gives to each plugin. Such a plugin needs no manifest of its own. */
function listedIn({ plugins, metadata }: Record<string, unknown>): [path: string, name: string][] {
  const [pluginRoot = "."] = stringsIn(objectOf(metadata).pluginRoot);
  return [plugins].flat().flatMap((entry) => {
    const plugin = objectOf(entry);
    const name = nameOf(plugin);
    const [source] = stringsIn(plugin.source, localPathOf(objectOf(plugin.source)));
    if (name === undefined || source === undefined) return [];
    // Plugins that share one folder are told apart by the skills that they list.
    const paths = [".", ...stringsIn(plugin.skills)].map((path) => posix.join(source, path));
    const rooted = paths.map((path) => posix.join(pluginRoot, path));
    return [...paths, ...rooted].map((path): [string, string] => [path, name]);
  });
}

/** The `path` of any other kind of source is within another repository. */
function localPathOf({ source, path }: Record<string, unknown>): unknown {
  return source === "local" ? path : undefined;
}

function nameOf({ name }: Record<string, unknown>): string | undefined {
  return nameFrom(stringsIn(name)[0]);
}

function objectOf(value: unknown): Record<string, unknown> {
  return isJsonObject(value) ? value : {};
}

function stringsIn(...values: unknown[]): string[] {
  return values.flat().filter((value) => typeof value === "string");
}
