import {
  Encoder,
  encoderSettings,
  FolderVectorStore,
  type Vector,
  VectorCache,
} from "@skillplane/encoder";
import { DatabaseVectorStore } from "@skillplane/encoder/database";
import { openStore } from "@skillplane/event-store";
import { type LoadedSkill, plainSkill } from "@skillplane/selector";
import type { BenchSkill } from "../catalogue.ts";

export function asLoaded({ name, description, content = "" }: BenchSkill): LoadedSkill {
  return plainSkill({ name, summary: description, content });
}

/** From the user's cache folder, so that only the first run spends minutes on them. */
export async function cachedVectors(texts: string[], folder: string): Promise<Map<string, Vector>> {
  const settings = encoderSettings({ ...process.env, SKILLPLANE_ENCODER: folder });
  const encoder = new Encoder(settings);
  const cache = new VectorCache(encoder, new FolderVectorStore(settings.cacheFolder));
  const progress = setInterval(() => console.log(`${cache.pending} texts to encode`), 30_000);
  try {
    return await cache.get("bench", texts);
  } finally {
    clearInterval(progress);
    await encoder.close();
  }
}

/** Stores vectors as a server would have after encoding them. */
export async function storeVectors(
  databaseUrl: string,
  tenant: string,
  vectors: Map<string, Vector>,
) {
  const store = await openStore({ databaseUrl }, console);
  try {
    const known = { encode: async (_: string, text: string) => vectors.get(text) };
    await new VectorCache(known, await DatabaseVectorStore.open(store.db)).get(
      tenant,
      vectors.keys(),
    );
  } finally {
    await store.close();
  }
}
