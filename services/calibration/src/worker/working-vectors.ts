import type { Vector, VectorLookup } from "@skillplane/selector";

/** A `transient` text, such as a draft or a message to preview, never has its vector stored. */
export type VectorKind = "skill" | "scenario" | "transient";

/** Gives the texts' vectors in order, or refuses if the encoder cannot be had. */
export type FetchVectors = (texts: string[], kind: VectorKind) => Promise<Vector[]>;

/** The vectors that one tenant's working copy has in memory. */
export class WorkingVectors {
  readonly #fetch: FetchVectors;
  readonly #retained = new Map<VectorKind, Map<string, Vector>>();
  readonly #forTask = new Map<string, Vector>();

  constructor(fetch: FetchVectors) {
    this.#fetch = fetch;
  }

  readonly lookup: VectorLookup = (text) => this.#retainedVector(text) ?? this.#forTask.get(text);

  /** Keeps these texts' vectors from one task to the next, in place of the kind's earlier ones. */
  async retain(kind: VectorKind, texts: readonly string[]): Promise<void> {
    // A task's vector may be transient, so it is fetched again here to have it stored.
    const missing = texts.filter((text) => !this.#retainedVector(text));
    const fetched = await this.#fetchDistinct(missing, kind);
    const vectorOf = (text: string): Vector =>
      (fetched.get(text) ?? this.#retainedVector(text)) as Vector;
    this.#retained.set(kind, new Map(texts.map((text) => [text, vectorOf(text)])));
  }

  /** Keeps these texts' vectors until `endTask`. */
  async loadForTask(texts: readonly string[], kind: VectorKind): Promise<void> {
    const missing = texts.filter((text) => !this.lookup(text));
    for (const [text, vector] of await this.#fetchDistinct(missing, kind)) {
      this.#forTask.set(text, vector);
    }
  }

  endTask(): void {
    this.#forTask.clear();
  }

  clear(): void {
    this.#retained.clear();
  }

  #retainedVector(text: string): Vector | undefined {
    return [...this.#retained.values()].find((vectors) => vectors.has(text))?.get(text);
  }

  async #fetchDistinct(texts: string[], kind: VectorKind): Promise<Map<string, Vector>> {
    const distinct = [...new Set(texts)];
    const vectors = distinct.length > 0 ? await this.#fetch(distinct, kind) : [];
    return new Map(distinct.map((text, index) => [text, vectors[index] as Vector]));
  }
}
