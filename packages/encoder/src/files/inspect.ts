import { createHash } from "node:crypto";
import { type Stats, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { MODEL_FILES, type PinnedFile } from "../model/identity.ts";

const CHUNK_BYTES = 1 << 20;

/** Whether the pinned files have the right sizes. */
export function looksWhole(folder: string): boolean {
  return MODEL_FILES.every((file) => statsOf(folder, file)?.size === file.bytes);
}

/** A string that changes whenever one of the model's files is added, replaced or written to. */
export function stampOf(folder: string): string {
  return MODEL_FILES.map((file) => statsOf(folder, file)?.ctimeMs).join();
}

function statsOf(folder: string, { name }: PinnedFile): Stats | undefined {
  try {
    return statSync(join(folder, name));
  } catch {
    // `inspect` reports what is wrong.
    return undefined;
  }
}

export async function inspect(
  folder: string,
  file: PinnedFile,
  signal?: AbortSignal,
): Promise<"whole" | "missing" | "damaged"> {
  const handle = await open(join(folder, file.name)).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT" && error.code !== "ENOTDIR") throw error;
  });
  if (!handle) return "missing";
  try {
    if ((await handle.stat()).size !== file.bytes) return "damaged";
    // One buffer, where a stream would leave the whole file behind as garbage.
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const hash = createHash("sha256");
    for (;;) {
      signal?.throwIfAborted();
      const { bytesRead } = await handle.read(chunk, 0, chunk.length);
      if (bytesRead === 0) return hash.digest("hex") === file.sha256 ? "whole" : "damaged";
      hash.update(chunk.subarray(0, bytesRead));
    }
  } finally {
    await handle.close();
  }
}
