import type { Vector, VectorLookup } from "@skillplane/selector";

/** The vectors of versions and stored scenarios are stored. That of a text only `tried` never is. */
export type TextKind = "skill" | "scenario" | "tried";

/** Gives the texts' vectors in order, or refuses if the encoder cannot be had. */
export type FetchVectors = (texts: string[], kind: TextKind) => Promise<Vector[]>;

/** The vectors that one tenant's bench has in memory. */
export class BenchVectors {
  readonly #fetch: FetchVectors;
  readonly #held = {
    skill: new Map<string, Vector>(),
    scenario: new Map<string, Vector>(),
    tried: new Map<string, Vector>(),
  };
  readonly #borrowed = new Map<string, Vector>();

  constructor(fetch: FetchVectors) {
    this.#fetch = fetch;
  }

  readonly lookup: VectorLookup = (text) => this.#heldVector(text) ?? this.#borrowed.get(text);

  /** Keeps these texts' vectors from one task to the next, in place of the kind's earlier ones. */
  async hold(kind: TextKind, texts: readonly string[]): Promise<void> {
    // A borrowed vector may never have been stored, so it does not count.
    const unheld = texts.filter((text) => !this.#heldVector(text));
    const fetched = await this.#fetchDistinct(unheld, kind);
    this.#held[kind] = new Map(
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

  clear(): void {
    for (const held of Object.values(this.#held)) held.clear();
  }

  #heldVector(text: string): Vector | undefined {
    return (
      this.#held.skill.get(text) ?? this.#held.scenario.get(text) ?? this.#held.tried.get(text)
    );
  }

  async #fetchDistinct(texts: string[], kind: TextKind): Promise<Map<string, Vector>> {
    const distinct = [...new Set(texts)];
    const vectors = distinct.length > 0 ? await this.#fetch(distinct, kind) : [];
    return new Map(distinct.map((text, index) => [text, vectors[index] as Vector]));
  }
}
