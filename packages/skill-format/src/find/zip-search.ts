import { posix } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { isProblem, limits, Problem, type ProblemDetails } from "@skillplane/contracts";
import { checkPaths, checkStaysInside, isLeftOut } from "../files/paths.ts";
import { SizeCounter, tooLarge } from "../files/sizes.ts";
import { isSkillMd, type SkillFile, sortedByPath } from "../files/skill-file.ts";
import { asBuffer, compareText, printable } from "../text.ts";
import { attempt, type FoundSkill, isSearched, nothingFound, refused } from "./found-skill.ts";
import { MAX_MANIFEST_BYTES, Plugins } from "./plugins.ts";
import { readZipDirectory } from "./zip-directory.ts";
import { checkEntry, isFolder, plainRecord, readEntry, type ZipEntry } from "./zip-entry.ts";

interface PackedSkill {
  /** The skill's folder with a closing slash, or "" at the top of the archive. */
  prefix: string;
  entries: ZipEntry[];
  refusal?: ProblemDetails;
}

interface ZipOptions {
  beforeInflating?: (bytes: number) => void;
  /** For a server, which runs `listZip` on another thread. */
  list?: (zip: Buffer) => Promise<string[]>;
}

/** The skills in a ZIP, inflated one at a time, in the order that its unpacked tree would give. */
export async function* findSkillsInZip(
  bytes: Uint8Array,
  source = "upload.zip",
  { beforeInflating, list = listZip }: ZipOptions = {},
): AsyncIterable<FoundSkill> {
  const zip = asBuffer(bytes);
  let skills: string[];
  try {
    skills = await list(zip);
  } catch (error) {
    yield refused({ source, folder: undefined }, error);
    return;
  }
  if (skills.length === 0) yield nothingFound(source);
  for (const listed of skills) {
    // Thousands of refused skills would otherwise follow one another without a pause.
    await nextTurn();
    const { prefix, entries, refusal }: PackedSkill = JSON.parse(listed);
    const path = printable(prefix.slice(0, -1));
    const origin = path
      ? { source: `${source}/${path}`, folder: posix.basename(path), path }
      : { source, folder: undefined };
    beforeInflating?.(unpackedSize(entries));
    yield refusal
      ? { ...origin, problem: Problem.fromJSON(refusal) }
      : await attempt(origin, () => readAll(zip, entries));
  }
}

/** Each skill's checked entries as JSON, which is far quicker to pass between threads than objects. */
export async function listZip(zip: Buffer): Promise<string[]> {
  const skills = groupBySkill(await listFiles(zip)).map(checked);
  checkUnpackedSize(skills);
  return skills.map((skill) => JSON.stringify(skill));
}

/** The plugins in a ZIP. Only the CLI asks, so that no server inflates more than the skills. */
export async function pluginsInZip(zip: Buffer): Promise<Plugins> {
  const entries = new Map((await listFiles(zip)).map((entry) => [entry.path, entry]));
  return new Plugins(async (path) => {
    const entry = entries.get(path);
    if (!entry || entry.record.uncompressedSize > MAX_MANIFEST_BYTES) return undefined;
    return (await readEntry(zip, entry).catch(() => undefined))?.bytes;
  });
}

async function listFiles(zip: Buffer): Promise<ZipEntry[]> {
  const records = await readZipDirectory(zip);
  for (const record of records) checkStaysInside(record.path);
  return records
    .filter((record) => !isFolder(record))
    .map((record) => {
      // Windows PowerShell 5.1 writes backslashes, and tar writes a leading "./".
      const names = record.path.split(/[/\\]/).filter((name) => name !== "" && name !== ".");
      return { path: names.join("/"), record: plainRecord(record) };
    })
    .filter(({ path }) => !isLeftOut(path));
}

function groupBySkill(entries: ZipEntry[]): PackedSkill[] {
  const skills: PackedSkill[] = [];
  const markers = entries
    .filter(({ path }) => isSkillMd(posix.basename(path)) && isSearched(path))
    .map(({ path }) => ({ path: path.slice(0, path.lastIndexOf("/") + 1), record: undefined }));
  // Sorted together, a skill's folder comes straight before all that it holds.
  for (const { path, record } of sortedByPath([...markers, ...entries])) {
    const skill = skills.at(-1);
    if (skill && path.startsWith(skill.prefix)) {
      if (record) skill.entries.push({ path: path.slice(skill.prefix.length), record });
    } else if (!record) {
      skills.push({ prefix: path, entries: [] });
    }
  }
  const walkOrder = (skill: PackedSkill): string => skill.prefix.replaceAll("/", "\0");
  return skills.sort((a, b) => compareText(walkOrder(a), walkOrder(b)));
}

function checked(skill: PackedSkill): PackedSkill {
  try {
    const counter = new SizeCounter();
    for (const entry of skill.entries) {
      checkEntry(entry);
      counter.add(entry.path, entry.record.uncompressedSize);
    }
    checkPaths(skill.entries.map((entry) => entry.path));
    return skill;
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { prefix: skill.prefix, entries: [], refusal: error.toJSON() };
  }
}

function checkUnpackedSize(skills: PackedSkill[]): void {
  if (unpackedSize(skills.flatMap((skill) => skill.entries)) > limits.archiveUnpackedBytes) {
    throw tooLarge("Unpacked, the ZIP", limits.archiveUnpackedBytes, "Split it into several.");
  }
}

function unpackedSize(entries: ZipEntry[]): number {
  return entries.reduce((sum, { record }) => sum + record.uncompressedSize, 0);
}

async function readAll(zip: Buffer, entries: ZipEntry[]): Promise<SkillFile[]> {
  const files: SkillFile[] = [];
  for (const entry of entries) files.push(await readEntry(zip, entry));
  return files;
}
