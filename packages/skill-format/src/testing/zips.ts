import { type ZipOptions, type Zippable, zipSync } from "fflate";

type Data = string | Uint8Array;

/** A ZIP with any names at all, which `writeZip` would refuse. */
export function zipOf(files: Record<string, Data | [Data, ZipOptions]>): Buffer {
  const entries: Zippable = {};
  for (const [path, value] of Object.entries(files)) {
    const [data, options] = Array.isArray(value) ? value : [value, {}];
    entries[path] = [Buffer.from(data), options];
  }
  return Buffer.from(zipSync(entries, { mtime: new Date(2020, 0, 1) }));
}

export const withMode = (mode: number): ZipOptions => ({ os: 3, attrs: (mode << 16) >>> 0 });

/** A view of the last entry's record in the central directory, to tamper with. */
export const lastRecord = (zip: Buffer) => zip.subarray(zip.lastIndexOf("PK\x01\x02"));

export const renamed = (zip: Buffer, from: string, to: string) =>
  Buffer.from(zip.toString("latin1").replaceAll(from, to), "latin1");

/** The same archive, ending with ZIP64 records that claim `count` entries. */
export function asZip64(zip: Buffer, count: number): Buffer {
  const at = zip.length - 22;
  const end = Buffer.from(zip.subarray(at));
  const records = Buffer.alloc(76);
  records.write("PK\x06\x06");
  records.writeBigUInt64LE(BigInt(count), 32);
  records.writeUInt32LE(end.readUInt32LE(16), 48);
  records.write("PK\x06\x07", 56);
  records.writeUInt32LE(at, 64);
  return Buffer.concat([zip.subarray(0, at), records, end.fill(0xff, 8, 20)]);
}
