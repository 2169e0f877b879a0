import { isUtf8 } from "node:buffer";
import { describeVersion, type Skill, type Version } from "@skillplane/catalogue";
import {
  type FileChange,
  type FileEntry,
  limits,
  type TextDiff,
  type VersionDiff,
  type VersionInfo,
} from "@skillplane/contracts";
import { diffFields } from "./field-diff.ts";
import { TextDiffer, TOO_LARGE } from "./text-diff.ts";

/** A version, with how its skill describes it. */
interface DiffSide extends Version {
  info: VersionInfo;
}

interface VersionPair {
  name: string;
  from: DiffSide | undefined;
  to: DiffSide;
}

type Contents = ReadonlyMap<string, Buffer>;
type ChangedFile = Omit<FileChange, keyof TextDiff>;

const NOTHING = Buffer.alloc(0);

export function sideOf(skill: Skill, version: Version): DiffSide {
  return { ...version, info: describeVersion(skill, version) };
}

export function digestsToRead({ from, to }: VersionPair): string[] {
  const readable = withinByteLimit(changedFiles(from?.files ?? [], to.files));
  const digests = [...readable].flatMap(({ before, after }) => [before?.digest, after?.digest]);
  return [from?.contentDigest, to.contentDigest, ...digests].filter(
    (digest) => digest !== undefined,
  );
}

/** Returns JSON bytes, which cross from a worker thread faster than many small objects. */
export function encodedDiff(comparison: VersionPair, contents: Contents): Uint8Array {
  return Buffer.from(JSON.stringify(diffVersions(comparison, contents)));
}

function diffVersions({ name, from, to }: VersionPair, blobs: Contents): VersionDiff {
  const changed = changedFiles(from?.files ?? [], to.files);
  const readable = withinByteLimit(changed);

  const differ = new TextDiffer();
  function compareBlobs(before = "", after = ""): TextDiff {
    const old = blobs.get(before) ?? NOTHING;
    const next = blobs.get(after) ?? NOTHING;
    if (!isText(old) || !isText(next)) return { hunks: [], omitted: "binary" };
    return differ.compare(old.toString(), next.toString());
  }

  const summary = differ.compare(from?.fields.summary ?? "", to.fields.summary);
  const content = compareBlobs(from?.contentDigest, to.contentDigest);
  const files: FileChange[] = [];
  for (const file of changed) {
    const { before, after } = file;
    const text = readable.has(file) ? compareBlobs(before?.digest, after?.digest) : TOO_LARGE;
    files.push({ ...file, ...text });
  }

  return {
    name,
    from: from?.info ?? null,
    to: to.info,
    summary,
    content,
    fields: diffFields(from?.fields ?? {}, to.fields),
    files,
  };
}

function changedFiles(from: readonly FileEntry[], to: readonly FileEntry[]): ChangedFile[] {
  const old = new Map(from.map((file) => [file.path, file]));
  const next = new Map(to.map((file) => [file.path, file]));
  return [...new Set([...old.keys(), ...next.keys()])].sort().flatMap((path): ChangedFile[] => {
    const before = old.get(path);
    const after = next.get(path);
    if (!before) return [{ path, change: "added", after }];
    if (!after) return [{ path, change: "removed", before }];
    const isSame = before.digest === after.digest && before.executable === after.executable;
    return isSame ? [] : [{ path, change: "changed", before, after }];
  });
}

/** As many of the files as the limit allows, taking the smallest first. */
function withinByteLimit(files: readonly ChangedFile[]): Set<ChangedFile> {
  const sizeOf = ({ before, after }: ChangedFile): number =>
    (before?.size ?? 0) + (after?.size ?? 0);
  const taken = new Set<ChangedFile>();
  let bytes = 0;
  for (const file of files.toSorted((a, b) => sizeOf(a) - sizeOf(b))) {
    bytes += sizeOf(file);
    if (bytes <= limits.diffBytes) taken.add(file);
  }
  return taken;
}

function isText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}
