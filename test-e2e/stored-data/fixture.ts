import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

export const BACKUPS = fileURLToPath(new URL("./backups", import.meta.url));

/** One for each release. */
export const fixtures = () => readdirSync(BACKUPS).map((file) => join(BACKUPS, file));

/** The fixtures' owner. It opens nothing but a store restored from them. */
export const FIXTURE_TOKEN = "owner-of-the-backup-fixture";

export const BINARY_FILE = Buffer.from([0, 255, 13, 10, 128, 0]);

/** What a backup holds, between its header and its end. */
export function entriesOf(file: string) {
  const lines = gunzipSync(readFileSync(file)).toString().trimEnd().split("\n");
  return lines.slice(1, -1).map((line) => JSON.parse(line));
}
