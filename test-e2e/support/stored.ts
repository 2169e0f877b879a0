import { gunzipSync } from "node:zlib";
import { allPages, createClient } from "@skillplane/client";
import type { Address } from "./systems.ts";

/** A tenant's events and blobs as one text, as a backup made now would hold them. */
export async function storedBy({ url, ownerToken }: Address, tenant: string) {
  const owner = createClient({ url, token: ownerToken });
  const pages = await allPages((cursor) => owner.readBackup({ cursor }));
  return pages
    .flatMap(({ data }) => gunzipSync(Buffer.from(data, "base64")).toString().split("\n"))
    .filter((line) => line.includes(`"tenant":"${tenant}"`))
    .map((line) => {
      const { kind, base64 } = JSON.parse(line);
      return kind === "blob" ? Buffer.from(base64, "base64").toString() : line;
    })
    .join("\n");
}
