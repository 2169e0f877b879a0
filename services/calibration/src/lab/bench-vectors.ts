import type { Vector, VectorLookup } from "@skillplane/selector";

/** `stored` texts are the tenant's own. The vector of a text that is only `tried` is never stored. */
export type TextKind = "stored" | "tried";

/** Gives the texts' vectors in order, or refuses if the encoder cannot be had. */
export type FetchVectors = (texts: string[], kind: TextKind) => Promise<Vector[]>;

/** The vectors that one tenant's bench has in memory. */
export class BenchVectors {
  readonly #fetch: FetchVectors;
  readonly #held = { skills: new Map<string, Vector>(), scenarios: new Map<string, Vector>() };
  readonly #borrowed = new Map<string, Vector>();

  constructor(fetch: FetchVectors) {
    this.#fetch = fetch;
  }

  readonly lookup: VectorLookup = (text) => this.#heldVector(text) ?? this.#borrowed.get(text);

  /** Keeps these texts' vectors from one task to the next, in place of the group's earlier ones. */
  async hold(group: "skills" | "scenarios", texts: readonly string[]): Promise<void> {
    // A borrowed vector may never have been stored, so it does not count.
    const unheld = texts.filter((text) => !this.#heldVector(text));
    const fetched = await this.#fetchDistinct(unheld, "stored");
    this.#held[group] = new Map(
      texts.map((text) => [text, (fetched.get(text) ?? this.#heldVector(text)) as Vector]),
    );
  }

  /** Keeps these texts' vectors until `release`. */
  async borrow(texts: readonly string[], kind: TextKind): Promise<void> {
    const missing = texts.filter((text) => !this.lookup(text));
    for (const [text, vector] of await this.#fetchDistinct(missing, kind)) {
      this.#borrowed.set(text, vector);
    }
  }

  release(): void {
    this.#borrowed.clear();
  }

  #heldVector(text: string): Vector | undefined {
    return this.#held.skills.get(text) ?? this.#held.scenarios.get(text);
  }

  async #fetchDistinct(texts: string[], kind: TextKind): Promise<Map<string, Vector>> {
    const distinct = [...new Set(texts)];
    const vectors = distinct.length > 0 ? await this.#fetch(distinct, kind) : [];
    return new Map(distinct.map((text, index) => [text, vectors[index] as Vector]));
  }
}
