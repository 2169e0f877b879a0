import { limits, Problem } from "@skillplane/contracts";
import unzipper, { type CentralDirectory, type File as ZipRecord } from "unzipper";
import { tooLarge } from "../files/sizes.ts";

const MAX_ENTRIES = 100_000;
const RECORD_SIGNATURE = 0x02014b50;
const END = { signature: "PK\x05\x06", bytes: 22, commentLength: 20, maxComment: 0xffff };
const ZIP64_LOCATOR = { signature: 0x07064b50, bytes: 20, endOffset: 8 };
const ZIP64_END_COUNT = 32;

/** The published types leave out the options. */
const open: (zip: Buffer, options: { tailSize: number }) => Promise<CentralDirectory> =
  unzipper.Open.buffer;

export function checkArchiveSize(size: number): void {
  if (size > limits.uploadBytes) {
    throw tooLarge("The ZIP", limits.uploadBytes, "Unpack it and import the folder.");
  }
}

export function damaged(cause: string): Problem {
  return new Problem("invalid_skill", `The ZIP is damaged: ${cause}. Download or pack it again.`);
}

/** The archive's list of entries. Nothing is inflated. */
export async function readZipDirectory(zip: Buffer): Promise<ZipRecord[]> {
  checkArchiveSize(zip.length);
  const end = findEnd(zip);
  checkEntryCount(zip, end);
  // Left to itself, unzipper looks for the end record only in the last 80 bytes.
  const directory = await open(zip, { tailSize: zip.length - end }).catch(() => undefined);
  if (!directory?.files.every(isSound)) throw damaged("its list of files cannot be read");
  // Entries that share their data make a small archive cost any amount of work.
  if (directory.files.reduce((sum, record) => sum + record.compressedSize, 0) > zip.length) {
    throw damaged("its entries overlap or are cut short");
  }
  return directory.files;
}

export function commentOf(zip: Buffer): string {
  return zip.toString("latin1", findEnd(zip) + END.bytes);
}

function findEnd(zip: Buffer): number {
  const last = zip.length - END.bytes;
  for (let at = last; at >= Math.max(0, last - END.maxComment); at -= 1) {
    const isEnd = zip.toString("latin1", at, at + 4) === END.signature;
    if (isEnd && at + zip.readUInt16LE(at + END.commentLength) <= last) return at;
  }
  throw new Problem(
    "invalid_skill",
    "The file is not a ZIP, or is cut short. Give a whole ZIP, a folder or a .md file.",
  );
}

/** unzipper allocates for as many entries as a ZIP64 record claims. Plain ZIP holds 65,535. */
function checkEntryCount(zip: Buffer, end: number): void {
  const locator = end - ZIP64_LOCATOR.bytes;
  if (locator < 0 || zip.readUInt32LE(locator) !== ZIP64_LOCATOR.signature) return;
  const at = Number(zip.readBigUInt64LE(locator + ZIP64_LOCATOR.endOffset)) + ZIP64_END_COUNT;
  if (at + 8 > zip.length) throw damaged("its list of files cannot be found");
  if (zip.readBigUInt64LE(at) > MAX_ENTRIES) {
    const message = `The ZIP has more than the limit of ${MAX_ENTRIES} entries. Unpack it and import the folder.`;
    throw new Problem("limit_exceeded", message);
  }
}

function isSound(record: ZipRecord): boolean {
  const numbers = [record.compressedSize, record.uncompressedSize, record.offsetToLocalFileHeader];
  return (
    record.signature === RECORD_SIGNATURE &&
    record.pathBuffer.length > 0 &&
    numbers.every(Number.isSafeInteger)
  );
}
