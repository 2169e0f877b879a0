import type { Platform } from "@skillplane/service-kit";

/** Stores what is too large for an event, which then names it by the digest. */
export async function putDocument(
  { store }: Platform,
  tenant: string,
  document: unknown,
): Promise<string> {
  const [digest] = await store.blobs.put(tenant, [Buffer.from(JSON.stringify(document))]);
  return digest as string;
}

export async function getDocument<Document>(
  { store }: Platform,
  tenant: string,
  digest: string,
): Promise<Document> {
  return JSON.parse((await store.blobs.get(tenant, digest)).toString());
}
