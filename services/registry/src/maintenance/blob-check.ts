import { type Operations, type Output, type SkillEvent, shortText } from "@skillplane/contracts";
import { type BlobKey, listBlobs, missingBlobs, START, type Store } from "@skillplane/event-store";
import { decode } from "@skillplane/service-kit";
import { z } from "zod";
import { blobsOf } from "../purge/blob-users.ts";
import type { Skills } from "../skills/skills.ts";
import { fromCursor, toCursor } from "./cursor.ts";

const PAGE_EVENTS = 200;

type Findings = Output<Operations["checkBlobs"]>;

const checkCursor = z.union([
  z.object({ afterBlob: z.object({ digest: shortText, tenant: shortText }) }),
  z.object({ afterEvent: z.string() }),
]);

/** Pages through every blob for its digest, and then through every version for its blobs. */
export function checkBlobs(
  store: Store,
  skills: Skills,
  cursor: string | undefined,
): Promise<Findings> {
  if (!cursor) return checkDigests(store, undefined);
  const from = fromCursor(checkCursor, cursor);
  return "afterBlob" in from
    ? checkDigests(store, from.afterBlob)
    : checkVersions(store, skills, from.afterEvent);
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

async function checkVersions({ db, log }: Store, skills: Skills, after: string): Promise<Findings> {
  const page = await log.read({ after, categories: ["skill"], limit: PAGE_EVENTS });
  const catalogues = await skills.catalogues();
  const named = decode<SkillEvent>(page.events).flatMap((event) => {
    if (event.type !== "SkillVersioned") return [];
    const { tenant } = event.metadata;
    const { name, number } = event.data;
    if (catalogues.get(tenant)?.skills.get(name)?.versions[number - 1]?.purged) return [];
    return blobsOf(event.data).map((digest) => ({ digest, tenant }));
  });
  return {
    checked: 0,
    damaged: [],
    missing: await missingBlobs(db, named),
    nextCursor: page.atEnd ? undefined : toCursor({ afterEvent: page.position }),
  };
}
