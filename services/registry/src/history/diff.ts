import { isUtf8 } from "node:buffer";
import { describeVersion, type Skill, type Version } from "@skillplane/catalogue";
import {
  type FileChange,
  type FileEntry,
  limits,
  type TextDiff,
  type VersionDiff,
} from "@skillplane/contracts";
import { diffFields } from "./field-diff.ts";
import { TextDiffer, TOO_LARGE } from "./text-diff.ts";

type ReadBlobs = (digests: string[]) => Promise<ReadonlyMap<string, Buffer>>;
type ChangedFile = Omit<FileChange, keyof TextDiff>;

const NOTHING = Buffer.alloc(0);

export async function diffVersions(
  skill: Skill,
  from: Version | undefined,
  to: Version,
  readBlobs: ReadBlobs,
): Promise<VersionDiff> {
  const changed = changedFiles(from?.files ?? [], to.files);
  const readable = withinByteLimit(changed);
  const digests = [...readable].flatMap(({ before, after }) => [before?.digest, after?.digest]);
  const blobs = await readBlobs(
    [from?.contentDigest, to.contentDigest, ...digests].filter((digest) => digest !== undefined),
  );

  const differ = new TextDiffer();
  async function compareBlobs(before = "", after = ""): Promise<TextDiff> {
    const old = blobs.get(before) ?? NOTHING;
    const next = blobs.get(after) ?? NOTHING;
    if (!isText(old) || !isText(next)) return { hunks: [], omitted: "binary" };
    return differ.compare(old.toString(), next.toString());
  }

  const summary = await differ.compare(from?.fields.summary ?? "", to.fields.summary);
  const content = await compareBlobs(from?.contentDigest, to.contentDigest);
  const files: FileChange[] = [];
  for (const file of changed) {
    const { before, after } = file;
    const text = readable.has(file) ? await compareBlobs(before?.digest, after?.digest) : TOO_LARGE;
    files.push({ ...file, ...text });
  }

  return {
    name: skill.name,
    from: from ? describeVersion(skill, from) : null,
    to: describeVersion(skill, to),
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
