import { constants, crc32, deflateRawSync } from "node:zlib";
import { Zip, type ZipInputFile } from "fflate";

export const MiB = 1024 * 1024;

export interface Packed {
  deflated: Buffer;
  size: number;
  crc: number;
}

export function packed(text: string): Packed {
  return { deflated: deflateRawSync(text), size: Buffer.byteLength(text), crc: crc32(text) };
}

/** That many mebibytes of zeros, without ever holding more than one. */
export function zeros(mebibytes: number): Packed {
  const one = Buffer.alloc(MiB);
  const block = deflateRawSync(one, { finishFlush: constants.Z_FULL_FLUSH });
  const blocks: Buffer[] = Array(mebibytes).fill(block);
  return {
    deflated: Buffer.concat([...blocks, deflateRawSync("")]),
    size: mebibytes * MiB,
    crc: blocks.reduce((sum) => crc32(one, sum), 0),
  };
}

/** A ZIP that declares whatever sizes its entries do. */
export function zipOf(entries: Record<string, Packed>) {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  for (const [filename, { deflated, size, crc }] of Object.entries(entries)) {
    const entry: ZipInputFile = { filename, size, crc, compression: 8 };
    zip.add(entry);
    entry.ondata(null, deflated, true);
  }
  zip.end();
  return Buffer.concat(chunks);
}

/** Ten short lines of YAML that stand for a billion values. */
export const BILLION_LAUGHS = Array.from({ length: 10 }, (_, level) => {
  const items = level === 0 ? ["ha"] : Array(10).fill(`*l${level - 1}`);
  return `l${level}: &l${level} [${items.join(", ")}]\n`;
}).join("");
