import { posix } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { isProblem, limits, Problem, type ProblemDetails } from "@skillplane/contracts";
import { checkPaths, checkStaysInside } from "../files/paths.ts";
import { SizeCounter, tooLarge } from "../files/sizes.ts";
import type { SkillFile } from "../files/skill-file.ts";
import { asBuffer, printable } from "../text.ts";
import { attempt, type FoundSkill, nothingFound, type OnSkipped, refused } from "./found-skill.ts";
import { MAX_MANIFEST_BYTES, Plugins } from "./plugins.ts";
import { withoutRepeatedTops } from "./repeated-tops.ts";
import { readZipDirectory } from "./zip-directory.ts";
import { checkEntry, isFolder, plainRecord, readEntry, type ZipEntry } from "./zip-entry.ts";
import { withoutIgnored } from "./zip-ignored.ts";
import { type LaidOutSkill, layOut } from "./zip-layout.ts";

interface PackedSkill extends LaidOutSkill {
  refusal?: ProblemDetails;
}

interface ZipOptions {
  beforeInflating?: (bytes: number) => void;
  /** For a server, which runs `listZip` on another thread. */
  list?: (zip: Buffer) => Promise<string[]>;
  onSkipped?: OnSkipped | undefined;
}

/** The skills in a ZIP, inflated one at a time, in the order that its unpacked tree would give. */
export function findSkillsInZip(
  bytes: Uint8Array,
  source = "upload.zip",
  options: ZipOptions = {},
): AsyncIterable<FoundSkill> {
  return withoutRepeatedTops(inflateSkills(asBuffer(bytes), source, options), options.onSkipped);
}

async function* inflateSkills(
  zip: Buffer,
  source: string,
  { beforeInflating, list = listZip, onSkipped }: ZipOptions,
): AsyncIterable<FoundSkill> {
  let skills: string[];
  try {
    skills = await list(zip);
  } catch (error) {
    yield refused({ source, folder: undefined }, error);
    return;
  }
  let isEmpty = true;
  for (const listed of skills) {
    // Thousands of refused skills would otherwise follow one another without a pause.
    await nextTurn();
    const { prefix, entries, refusal, isFixture, isCollection, nested }: PackedSkill =
      JSON.parse(listed);
    const path = printable(prefix.slice(0, -1));
    const origin = path
      ? { source: `${source}/${path}`, folder: posix.basename(path), path }
      : { source, folder: undefined };
    if (isFixture) {
      onSkipped?.({ reason: "fixture", source: origin.source, path });
      continue;
    }
    for (const within of nested.map((folder) => printable(prefix + folder))) {
      onSkipped?.({ reason: "nested", source: `${source}/${within}`, path: within });
    }
    isEmpty = false;
    beforeInflating?.(unpackedSize(entries));
    yield refusal
      ? { ...origin, problem: Problem.fromJSON(refusal) }
      : await attempt({ ...origin, isCollection }, () => readAll(zip, entries));
  }
  if (isEmpty) yield nothingFound(source, skills.length > 0 ? " Test fixtures do not count." : "");
}

/** Each skill's checked entries as JSON, which is far quicker to pass between threads than objects. */
export async function listZip(zip: Buffer, includeIgnored = false): Promise<string[]> {
  const entries = await listFiles(zip);
  const skills = layOut(includeIgnored ? entries : await withoutIgnored(zip, entries)).map(checked);
  checkUnpackedSize(skills);
  return skills.map((skill) => JSON.stringify(skill));
}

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
    });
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
    return { ...skill, entries: [], refusal: error.toJSON() };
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
