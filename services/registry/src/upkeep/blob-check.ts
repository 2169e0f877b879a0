import { type Operations, type Output, type SkillEvent, shortText } from "@skillplane/contracts";
import { type BlobKey, listBlobs, missingBlobs, START, type Store } from "@skillplane/event-store";
import { decode } from "@skillplane/service-kit";
import { z } from "zod";
import { fromCursor, toCursor } from "./cursor.ts";

const PAGE_EVENTS = 200;

type Findings = Output<Operations["checkBlobs"]>;

const place = z.union([
  z.object({ afterBlob: z.object({ digest: shortText, tenant: shortText }) }),
  z.object({ afterEvent: z.string() }),
]);

/** Pages through every blob for its digest, and then through every version for its blobs. */
export function checkBlobs(store: Store, cursor: string | undefined): Promise<Findings> {
  if (!cursor) return checkDigests(store, undefined);
  const from = fromCursor(place, cursor);
  return "afterBlob" in from
    ? checkDigests(store, from.afterBlob)
    : checkVersions(store, from.afterEvent);
}

async function checkDigests({ db }: Store, after: BlobKey | undefined): Promise<Findings> {
  const blobs = await listBlobs(db, after);
  const keys = blobs.map(({ digest, tenant }) => ({ digest, tenant }));
  return {
    checked: blobs.length,
    damaged: keys.filter((_, index) => !blobs[index]?.isIntact),
    missing: [],
    nextCursor: toCursor(keys.length > 0 ? { afterBlob: keys.at(-1) } : { afterEvent: START }),
  };
}

async function checkVersions({ db, log }: Store, after: string): Promise<Findings> {
  const page = await log.read({ after, categories: ["skill"], limit: PAGE_EVENTS });
  const named = decode<SkillEvent>(page.events).flatMap((event) => {
    if (event.type !== "SkillVersioned") return [];
    const { contentDigest, files } = event.data;
    const digests = [contentDigest, ...files.map(({ digest }) => digest)];
    return digests.map((digest) => ({ digest, tenant: event.metadata.tenant }));
  });
  return {
    checked: 0,
    damaged: [],
    missing: await missingBlobs(db, named),
    nextCursor: page.atEnd ? undefined : toCursor({ afterEvent: page.position }),
  };
}
