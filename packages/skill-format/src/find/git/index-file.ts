import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Problem } from "@skillplane/contracts";
import { ignoreMissing } from "../../system-errors.ts";
import { quote } from "../../text.ts";

// The format is in `git help gitformat-index`.
const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const EXTENDED_FLAG = 0x4000;

interface Index {
  paths: string[];
  /** A split index keeps most of its entries in another file, which this extension names. */
  link: Buffer | undefined;
}

/** The paths that a repository tracks. Read here, so that it needs no Git and runs no hook. */
export async function trackedPaths(gitDir: string, hashBytes: number): Promise<string[]> {
  const { paths, link } = await readIndex(join(gitDir, "index"), hashBytes);
  if (!link) return paths;
  const name = `sharedindex.${link.toString("hex", 0, hashBytes)}`;
  const shared = await readIndex(join(gitDir, name), hashBytes);
  const deleted = setBits(link.subarray(hashBytes), shared.paths.length);
  return [...paths, ...shared.paths.filter((_, position) => !deleted.has(position))];
}

async function readIndex(path: string, hashBytes: number): Promise<Index> {
  const bytes = await readFile(path).catch(ignoreMissing);
  if (!bytes) return { paths: [], link: undefined };
  try {
    return parseIndex(bytes, hashBytes);
  } catch {
    const detail = `Git's index ${quote(path)} cannot be read, so what it ignores is unknown. See what \`git status\` says.`;
    throw new Problem("invalid_input", detail);
  }
}

function parseIndex(bytes: Buffer, hashBytes: number): Index {
  const version = bytes.readUInt32BE(4);
  if (bytes.toString("latin1", 0, 4) !== "DIRC" || version > 4) throw new RangeError();

  const paths: string[] = [];
  let at = HEADER_BYTES;
  let previous = Buffer.alloc(0);
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const start = at;
    at += STAT_BYTES + hashBytes;
    at += bytes.readUInt16BE(at) & EXTENDED_FLAG ? 4 : 2;
    // Version 4 says how much of the path before to drop, and gives only what follows.
    const [dropped, nameAt] = version === 4 ? readVarint(bytes, at) : [previous.length, at];
    const end = bytes.indexOf(0, nameAt);
    if (end === -1) throw new RangeError();
    const kept = previous.subarray(0, previous.length - dropped);
    previous = Buffer.concat([kept, bytes.subarray(nameAt, end)]);
    paths.push(previous.toString());
    at = version === 4 ? end + 1 : start + 8 * Math.ceil((end + 1 - start) / 8);
  }

  while (at < bytes.length - hashBytes) {
    const end = at + 8 + bytes.readUInt32BE(at + 4);
    const isLink = bytes.toString("latin1", at, at + 4) === "link";
    if (isLink) return { paths, link: bytes.subarray(at + 8, end) };
    at = end;
  }
  return { paths, link: undefined };
}

function readVarint(bytes: Buffer, start: number): [value: number, end: number] {
  let value = -1;
  for (let at = start; ; at++) {
    const byte = bytes.readUInt8(at);
    value = (value + 1) * 128 + (byte & 127);
    if (byte < 128) return [value, at + 1];
  }
}

/** Reads an EWAH bitmap: words that each give a run of equal bits, then some literal words. */
function setBits(bitmap: Buffer, size: number): Set<number> {
  const bits = new Set<number>();
  const end = bitmap.length === 0 ? 0 : 8 + 8 * bitmap.readUInt32BE(4);
  let position = 0;
  function take(count: number, isSet: (bit: number) => boolean): void {
    for (let bit = 0; bit < count && position < size; bit++, position++) {
      if (isSet(bit)) bits.add(position);
    }
  }

  for (let at = 8; at < end; at += 8) {
    const marker = bitmap.readBigUInt64BE(at);
    take(64 * Number((marker >> 1n) & 0xffffffffn), () => (marker & 1n) === 1n);
    for (let literals = Number(marker >> 33n); literals > 0; literals--) {
      at += 8;
      const word = bitmap.readBigUInt64BE(at);
      take(64, (bit) => ((word >> BigInt(bit)) & 1n) === 1n);
    }
  }
  return bits;
}
