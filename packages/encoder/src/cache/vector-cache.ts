import { randomInt } from "node:crypto";
import type { Encoder, TextKind } from "../encoder.ts";
import type { Vector } from "../model/identity.ts";
import { digestOf, type VectorStore } from "./store.ts";

/** How many texts are encoded between writes, and so the most that a kill can lose. */
const BATCH = 16;

/** A text that some call is waiting for. All calls that want it share this. */
interface VectorRequest {
  text: string;
  digest: string;
  callers: number;
  /** Kept if storing fails, so that the next call need not encode the text again. */
  encoding?: Promise<Vector> | undefined;
  stored?: Vector | undefined;
}

/** Vectors of skills' and scenarios' texts, each encoded once. Never give it an end user's text. */
export class VectorCache {
  readonly #encoder: Pick<Encoder, "encode">;
  readonly #store: VectorStore;
  readonly #entries = new Map<string, VectorRequest>();
  /** Entries that the store has been found to lack. */
  readonly #pending = new Set<VectorRequest>();

  constructor(encoder: Pick<Encoder, "encode">, store: VectorStore) {
    this.#encoder = encoder;
    this.#store = store;
  }

  /** How many texts are waiting for their vectors, over all tenants. */
  get pending(): number {
    return this.#pending.size;
  }

  /** Those of the texts' vectors that are stored. Never encodes, nor starts the encoder. */
  async stored(tenant: string, texts: Iterable<string>): Promise<Map<string, Vector>> {
    const entries = [...new Set(texts)].map(createEntry);
    await this.#read(tenant, entries);
    return storedByText(entries);
  }

  /**
   * Every text's vector, encoding those that are not stored. Throws as `Encoder.encode` does, or
   * when the store is down, but keeps what it has encoded. `kind` only labels a metric.
   */
  async get(
    tenant: string,
    texts: Iterable<string>,
    { kind = "skill" }: { kind?: TextKind } = {},
  ): Promise<Map<string, Vector>> {
    const entries = [...new Set(texts)].map((text) => this.#join(tenant, text));
    try {
      await this.#read(tenant, entries);
      // Shuffled, so that replicas encode different texts first and reuse each other's vectors.
      const missing = shuffled(entries.filter(isMissing));
      for (const entry of missing) this.#pending.add(entry);
      for (let first = 0; first < missing.length; first += BATCH) {
        const batch = missing.slice(first, first + BATCH);
        if (first > 0) await this.#read(tenant, batch);
        await this.#fill(tenant, batch, kind);
      }
      return storedByText(entries);
    } finally {
      for (const entry of entries) this.#leave(tenant, entry);
    }
  }

  async #fill(tenant: string, batch: VectorRequest[], kind: TextKind): Promise<void> {
    const encoded = new Map<string, Vector>();
    try {
      // One at a time, so that a later, smaller call of the same tenant does not wait for all.
      for (const entry of batch) {
        if (!isMissing(entry)) continue;
        entry.encoding ??= this.#encoder.encode(tenant, entry.text, kind).catch((error) => {
          entry.encoding = undefined;
          throw error;
        });
        encoded.set(entry.digest, await entry.encoding);
      }
    } finally {
      if (encoded.size > 0) this.#accept(batch, await this.#store.write(tenant, encoded));
    }
  }

  async #read(tenant: string, entries: VectorRequest[]): Promise<void> {
    const digests = entries.filter(isMissing).map(({ digest }) => digest);
    if (digests.length > 0) this.#accept(entries, await this.#store.read(tenant, digests));
  }

  #accept(entries: VectorRequest[], stored: Map<string, Vector>): void {
    for (const entry of entries) {
      entry.stored ??= stored.get(entry.digest);
      if (entry.stored) this.#pending.delete(entry);
    }
  }

  #join(tenant: string, text: string): VectorRequest {
    const fresh = createEntry(text);
    const key = keyOf(tenant, fresh);
    const entry = this.#entries.get(key) ?? fresh;
    entry.callers++;
    this.#entries.set(key, entry);
    return entry;
  }

  #leave(tenant: string, entry: VectorRequest): void {
    if (--entry.callers > 0) return;
    this.#pending.delete(entry);
    if (entry.stored || !entry.encoding) this.#entries.delete(keyOf(tenant, entry));
  }
}

function createEntry(text: string): VectorRequest {
  return { text, digest: digestOf(text), callers: 0 };
}

function keyOf(tenant: string, { digest }: VectorRequest): string {
  return `${digest}/${tenant}`;
}

function isMissing({ stored }: VectorRequest): boolean {
  return stored === undefined;
}

function storedByText(entries: VectorRequest[]): Map<string, Vector> {
  return new Map(entries.flatMap(({ text, stored }) => (stored ? [[text, stored]] : [])));
}

function shuffled<Item>(items: Item[]): Item[] {
  return items
    .map((item) => ({ item, rank: randomInt(2 ** 32) }))
    .sort((left, right) => left.rank - right.rank)
    .map(({ item }) => item);
}
