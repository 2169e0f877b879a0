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

const ENCODED_TEXTS = 536;

/**
 * Vectors for a made catalogue, whose texts would take far longer to encode than to measure with.
 * The first are encoded, and each later one blends two of those, as its skill blends two real ones.
 */
export async function blendedVectors(texts: string[], folder: string) {
  const first = texts.slice(0, ENCODED_TEXTS);
  const vectors = await cachedVectors(first, folder);
  for (const [at, text] of texts.entries()) {
    if (vectors.has(text)) continue;
    const base = vectors.get(first[at % first.length]);
    const other = vectors.get(first[(7 * at + Math.floor(at / first.length)) % first.length]);
    const blend = base.map((value, dimension) => 3 * value + other[dimension]);
    const length = Math.hypot(...blend);
    vectors.set(
      text,
      blend.map((value) => value / length),
    );
  }
  return vectors;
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
