import { Encoder, encoderSettings, FolderVectorStore, VectorCache } from "@skillplane/encoder";
import type { VectorLookup } from "@skillplane/selector";

/** With the real model, through the user's cache, so that only the first run encodes. */
export async function encodeAll(texts: Iterable<string>): Promise<VectorLookup> {
  const settings = encoderSettings({ ...process.env, SKILLPLANE_ENCODER: "" });
  const encoder = new Encoder(settings);
  try {
    const cache = new VectorCache(encoder, new FolderVectorStore(settings.cacheFolder));
    const byText = await cache.get("local", texts);
    return (text) => byText.get(text);
  } finally {
    await encoder.close();
  }
}
