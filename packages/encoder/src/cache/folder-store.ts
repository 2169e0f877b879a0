// Synchronous, since only commands use it, and for small files that is several times quicker.
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { MODEL_ID, type Vector } from "../model/identity.ts";
import { fromBytes, toBytes } from "../model/vector.ts";
import type { VectorStore } from "./store.ts";

const UNUSED_MS = 30 * 24 * 3_600_000;
const LAST_WRITTEN = "last-written";

/**
 * Vectors in the user's cache folder, one small file each. It needs no lock: concurrent writers
 * write the same bytes, and a torn or damaged file fails validation and is written again.
 */
export class FolderVectorStore implements VectorStore {
  readonly #root: string;
  readonly #model: string;
  /** By path, the vectors that could not be written, as on a read-only or full disk. */
  readonly #unwritten = new Map<string, Vector>();
  #hasSwept = false;

  constructor(cacheFolder: string, model = MODEL_ID) {
    this.#root = join(cacheFolder, "vectors");
    this.#model = model;
  }

  async read(tenant: string, digests: string[]): Promise<Map<string, Vector>> {
    const vectors = new Map<string, Vector>();
    for (const digest of digests) {
      const path = this.#pathOf(tenant, digest);
      const vector = this.#unwritten.get(path) ?? readVector(path);
      if (vector) vectors.set(digest, vector);
    }
    return vectors;
  }

  async write(tenant: string, vectors: Map<string, Vector>): Promise<Map<string, Vector>> {
    const earlier = await this.read(tenant, [...vectors.keys()]);
    for (const [digest, vector] of vectors) {
      if (earlier.has(digest)) continue;
      const path = this.#pathOf(tenant, digest);
      try {
        mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
        writeFileSync(path, toBytes(vector));
      } catch {
        this.#unwritten.set(path, vector);
      }
    }
    if (!this.#hasSwept) this.#sweep();
    return new Map([...vectors, ...earlier]);
  }

  #pathOf(tenant: string, digest: string): string {
    const folder = join(this.#root, this.#model, `tenant-${encodeURIComponent(tenant)}`);
    return join(folder, digest.slice(0, 2), digest.slice(2));
  }

  /** Deletes the vectors of models that nothing on this machine has written to for 30 days. */
  #sweep(): void {
    this.#hasSwept = true;
    try {
      writeFileSync(join(this.#root, this.#model, LAST_WRITTEN), new Date().toISOString());
      for (const model of readdirSync(this.#root)) {
        const mark = statSync(join(this.#root, model, LAST_WRITTEN), { throwIfNoEntry: false });
        if (!mark || Date.now() - mark.mtimeMs < UNUSED_MS) continue;
        rmSync(join(this.#root, model), { recursive: true, force: true });
      }
    } catch {
      // A failed clean-up must not fail the command.
    }
  }
}

function readVector(path: string): Vector | undefined {
  try {
    return fromBytes(readFileSync(path));
  } catch {
    return undefined;
  }
}
