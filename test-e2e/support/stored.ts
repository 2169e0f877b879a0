import { gunzipSync } from "node:zlib";
import { allPages, type Client, createClient } from "@skillplane/client";
import { isProblem } from "@skillplane/contracts";
import type { Address } from "./systems.ts";

/** A tenant's events and blobs as one text, as a backup made now would hold them. */
export async function storedBy({ url, ownerToken }: Address, tenant: string) {
  const owner = createClient({ url, token: ownerToken });
  const pages = await backupPages(owner);
  return pages
    .flatMap(({ data }) => gunzipSync(Buffer.from(data, "base64")).toString().split("\n"))
    .filter((line) => line.includes(`"tenant":"${tenant}"`))
    .map((line) => {
      const { kind, base64 } = JSON.parse(line);
      return kind === "blob" ? Buffer.from(base64, "base64").toString() : line;
    })
    .join("\n");
}

/** Tests share a system, and another's purge fails a backup, which must then be started again. */
async function backupPages(owner: Client) {
  for (;;) {
    try {
      return await allPages((cursor) => owner.readBackup({ cursor }));
    } catch (error) {
      if (!isProblem(error, "stale")) throw error;
    }
  }
}
