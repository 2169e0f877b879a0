import { constants } from "node:fs";
import { access, chmod, chown, mkdir, readFile, realpath, stat, writeFile } from "node:fs/promises";
import { dirname, extname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { decodeUtf8, isJsonObject, Problem } from "@skillplane/contracts";
import { writeAtomically } from "../../storage/write-atomically.ts";
import type { Format, Settings } from "./format.ts";
import { jsonc } from "./jsonc.ts";
import { toml } from "./toml.ts";

const BYTE_ORDER_MARK = "\uFEFF";

export interface SettingsFile {
  path: string;
  /** What the file holds. Change it in place, and then call `saveAll`. */
  settings: Settings;
  /** The file as it was read. Undefined if there is none yet. */
  original: string | undefined;
}

export interface SavedFile {
  path: string;
  status: "created" | "updated" | "unchanged";
}

export function refusal(path: string, cause: string): Problem {
  return new Problem("invalid_input", `${path} ${cause} No file was changed.`);
}

export async function openSettings(path: string): Promise<SettingsFile> {
  const original = await read(path);
  return { path, original, settings: parse(path, original) };
}

async function read(path: string): Promise<string | undefined> {
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    if (code !== "ENOENT") throw refusal(path, `cannot be read (${code}).`);
  });
  return bytes ? decodeUtf8(path, bytes, { keepByteOrderMark: true }) : undefined;
}

/** Every file is prepared before the first is written, so a refusal leaves them all as they were. */
export async function saveAll(files: SettingsFile[], newMode: number): Promise<SavedFile[]> {
  const texts = await Promise.all(files.map(prepare));
  await Promise.all(files.map(requireUnchanged));
  const saved: SavedFile[] = [];
  for (const [index, file] of files.entries()) {
    saved.push({ path: file.path, status: await save(file, texts[index], newMode) });
  }
  return saved;
}

/** A running client writes to its own settings, and what it wrote must not be lost. */
async function requireUnchanged({ path, original }: SettingsFile): Promise<void> {
  if ((await read(path)) !== original) throw refusal(path, "has just changed. Try again.");
}

function formatOf(path: string): Format {
  return extname(path) === ".toml" ? toml : jsonc;
}

function split(content = ""): { mark: string; text: string } {
  const mark = content.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  return { mark, text: content.slice(mark.length) };
}

function parse(path: string, content: string | undefined): Settings {
  const format = formatOf(path);
  let settings: unknown;
  try {
    settings = format.parse(split(content).text);
  } catch (error) {
    throw refusal(path, `is not valid ${format.name}: ${(error as Error).message}.`);
  }
  if (!isJsonObject(settings)) throw refusal(path, "does not hold an object of settings.");
  return settings;
}

/** The file's new text, or undefined if its settings have not changed. */
async function prepare({ path, original, settings }: SettingsFile): Promise<string | undefined> {
  if (areSame(parse(path, original), settings)) return undefined;
  if (original !== undefined) {
    await access(path, constants.W_OK).catch(({ code }: NodeJS.ErrnoException) => {
      throw refusal(path, `cannot be written (${code}).`);
    });
  }

  const { mark, text } = split(original);
  const format = formatOf(path);
  try {
    const patched = format.patch(text, settings);
    if (areSame(format.parse(patched), settings)) return mark + patched;
  } catch {
    // An edit that fails is refused below, like one that gives other settings than were meant.
  }
  throw refusal(path, "is laid out in a way that cannot be edited safely. Edit it by hand.");
}

/** A clone drops the difference between objects with a prototype and without. */
function areSame(one: unknown, other: unknown): boolean {
  return isDeepStrictEqual(structuredClone(one), structuredClone(other));
}

async function save(
  { path, original }: SettingsFile,
  text: string | undefined,
  newMode: number,
): Promise<SavedFile["status"]> {
  if (text === undefined) return "unchanged";
  if (original === undefined) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text, { mode: newMode });
    return "created";
  }

  // Replacing a link's target keeps the link.
  const target = await realpath(path);
  const { mode, uid, gid } = await stat(target);
  await writeAtomically(target, async (append) => append(Buffer.from(text)));
  // Under sudo, the new file would otherwise belong to root.
  if (process.getuid?.() === 0) await chown(target, uid, gid);
  await chmod(target, mode);
  return "updated";
}

/** The object under a key, which is added if it is missing. */
export function objectAt(path: string, parent: Settings, key: string): Settings {
  parent[key] ??= {};
  const value = parent[key];
  if (!isJsonObject(value)) throw refusal(path, `has a "${key}" that is not an object.`);
  return value;
}

/** The list under a key, which is added if it is missing. */
export function listAt(path: string, parent: Settings, key: string): unknown[] {
  parent[key] ??= [];
  const value = parent[key];
  if (!Array.isArray(value)) throw refusal(path, `has a "${key}" that is not a list.`);
  return value;
}
