import { isUtf8 } from "node:buffer";
import { promisify } from "node:util";
import zlib from "node:zlib";
import { Problem } from "@skillplane/contracts";
import type { File as ZipRecord } from "unzipper";
import { nameNotUtf8 } from "../files/paths.ts";
import { isExecutable, type SkillFile } from "../files/skill-file.ts";
import { quote } from "../text.ts";
import { damaged } from "./zip-directory.ts";

const inflateRaw = promisify(zlib.inflateRaw);

const STORED = 0;
const DEFLATED = 8;
const ENCRYPTED_FLAG = 1;
/** Unix and macOS: the systems whose entries carry a file mode. */
const MODE_HOSTS = [3, 19];
const FILE_TYPE = { mask: 0o170000, symlink: 0o120000, folder: 0o040000 };
const HEADER = { signature: 0x04034b50, bytes: 30, nameLength: 26, extraLength: 28 };

/** What is read of a record in the ZIP's directory, as data that JSON can hold. */
interface PlainRecord
  extends Pick<
    ZipRecord,
    "flags" | "compressionMethod" | "crc32" | "compressedSize" | "uncompressedSize"
  > {
  offset: number;
  mode: number;
  /** As it is written in the ZIP. Absent if it is not UTF-8. */
  name: string | undefined;
}

export interface ZipEntry {
  path: string;
  record: PlainRecord;
}

export function plainRecord(record: ZipRecord): PlainRecord {
  const { flags, compressionMethod, crc32, compressedSize, uncompressedSize, pathBuffer } = record;
  return {
    flags,
    compressionMethod,
    crc32,
    compressedSize,
    uncompressedSize,
    offset: record.offsetToLocalFileHeader,
    mode: modeIn(record),
    name: isUtf8(pathBuffer) ? pathBuffer.toString() : undefined,
  };
}

export function isFolder(record: ZipRecord): boolean {
  return /[/\\]$/.test(record.path) || (modeIn(record) & FILE_TYPE.mask) === FILE_TYPE.folder;
}

export function checkEntry({ path, record }: ZipEntry): void {
  if ((record.mode & FILE_TYPE.mask) === FILE_TYPE.symlink) {
    const message = `${quote(path)} is a symlink, which a ZIP may not hold. Pack the file itself.`;
    throw new Problem("unsafe_package", message);
  }
  if (record.flags & ENCRYPTED_FLAG) {
    const message = `${quote(path)} is encrypted. Pack the skill without a password.`;
    throw new Problem("unsafe_package", message);
  }
  if (record.compressionMethod !== STORED && record.compressionMethod !== DEFLATED) {
    const message = `${quote(path)} uses compression method ${record.compressionMethod}. Pack the skill with Deflate.`;
    throw new Problem("invalid_skill", message);
  }
  if (record.name === undefined) throw nameNotUtf8(path);
}

/** Inflates no further than the declared size, which the caller has held against the limits. */
export async function readEntry(zip: Buffer, entry: ZipEntry): Promise<SkillFile> {
  const { path, record } = entry;
  const packed = packedBytes(zip, entry);
  const bytes =
    record.compressionMethod === STORED || packed.length === 0
      ? packed
      : await inflate(packed, entry);
  if (bytes.length !== record.uncompressedSize || zlib.crc32(bytes) !== record.crc32) {
    throw damaged(`${quote(path)} does not match its size or checksum`);
  }
  return { path, bytes, executable: isExecutable(record.mode) };
}

async function inflate(packed: Buffer, { path, record }: ZipEntry): Promise<Buffer> {
  try {
    return await inflateRaw(packed, { maxOutputLength: Math.max(1, record.uncompressedSize) });
  } catch (error) {
    if (!(error instanceof RangeError)) throw damaged(`${quote(path)} cannot be inflated`);
    const message = `${quote(path)} inflates past the limit of its declared size. Pack the skill again.`;
    throw new Problem("limit_exceeded", message);
  }
}

/** unzipper's entry streams never look at this header, so a ZIP could show two names for a file. */
function packedBytes(zip: Buffer, { path, record }: ZipEntry): Buffer {
  const local = zip.subarray(record.offset);
  if (local.length < HEADER.bytes || local.readUInt32LE(0) !== HEADER.signature) {
    throw damaged(`${quote(path)} is missing`);
  }
  const nameEnd = HEADER.bytes + local.readUInt16LE(HEADER.nameLength);
  if (!local.subarray(HEADER.bytes, nameEnd).equals(Buffer.from(record.name ?? ""))) {
    throw damaged(`${quote(path)} is stored under another name`);
  }
  const start = nameEnd + local.readUInt16LE(HEADER.extraLength);
  return local.subarray(start, start + record.compressedSize);
}

function modeIn(record: ZipRecord): number {
  return MODE_HOSTS.includes(record.versionMadeBy >> 8) ? record.externalFileAttributes >>> 16 : 0;
}
