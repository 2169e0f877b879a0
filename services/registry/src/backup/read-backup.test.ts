import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { readBackup } from "./read-backup.ts";

const folder = mkdtempSync(join(tmpdir(), "skillplane-backup-"));
afterAll(() => rmSync(folder, { recursive: true }));

const header = { format: "skillplane-backup", version: 1 };
const event = {
  kind: "event",
  log: "log",
  stream: "tenant/acme",
  version: 1,
  id: randomUUID(),
  type: "TenantCreated",
  schemaVersion: 1,
  time: "2030-01-02T03:04:05Z",
  data: { tenant: "acme" },
  metadata: { tenant: "acme", actor: "é\u2028", command: { id: "key", digest: "d" } },
};
const blob = { kind: "blob", tenant: "acme", base64: "AAE=" };
const end = { kind: "end", events: 1, blobs: 1, payloads: 0 };

/** A gzip member for each line, as if each were a page. */
const archive = (...lines: object[]) =>
  Buffer.concat(lines.map((line) => gzipSync(`${JSON.stringify(line)}\n`)));

async function read(bytes: Uint8Array | string) {
  const file = join(folder, randomUUID());
  writeFileSync(file, bytes);
  const entries = [];
  for await (const batch of readBackup(file)) entries.push(...batch);
  return entries;
}

test("reads a whole backup, and refuses it when cut at any byte", async () => {
  const whole = archive(header, event, blob, end);
  expect(await read(whole)).toEqual([event, blob]);

  for (let length = 0; length < whole.length; length++) {
    await expect(read(whole.subarray(0, length)), `${length} bytes`).rejects.toMatchObject({
      name: "Problem",
      message: expect.stringContaining("cut short"),
    });
  }
});

test("refuses a changed byte", async () => {
  const bytes = archive(header, event, blob, end);
  bytes[archive(header).length + 40] ^= 1;

  await expect(read(bytes)).rejects.toThrow("damaged");
});

test.each([
  ["a lost page", archive(header, blob, end), "entries are missing"],
  ["two backups in one", archive(header, event, blob, end, header), "after its end"],
  ["a later format", archive({ ...header, version: 99 }, { kind: "new" }), "newer release"],
  ["a later schema", archive(header, { ...event, schemaVersion: 99 }, blob, end), "newer release"],
  ["a later event", archive(header, { ...event, type: "Unheard" }, blob, end), "newer release"],
  ["another gzip file", gzipSync("plain text\n"), "not a file that"],
  ["a file that is not gzip", "plain text\n", "not a file that"],
])("refuses %s", async (_name, bytes, message) => {
  await expect(read(bytes)).rejects.toThrow(message);
});

test("holds only a few megabytes of entries at a time", async () => {
  const large = { ...blob, base64: "A".repeat(3_000_000) };
  const file = join(folder, "large");
  writeFileSync(file, archive(header, ...Array(6).fill(large), { ...end, events: 0, blobs: 6 }));

  const sizes = [];
  for await (const batch of readBackup(file)) sizes.push(batch.length);

  expect(sizes).toEqual([2, 2, 2, 0]);
});
