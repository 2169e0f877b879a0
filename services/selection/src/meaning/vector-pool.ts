import { type IndexedSkill, skillTexts, type Vector } from "@skillplane/selector";

/**
 * Skills' vectors by text, held weakly. Each lasts as long as some version that needs it is in
 * memory: in the index, in an agent's version set, or carried by a session.
 */
export class VectorPool {
  readonly #bySkill = new WeakMap<IndexedSkill, Vector[]>();
  readonly #byText = new Map<string, WeakRef<Vector>>();
  readonly #collected = new FinalizationRegistry<string>((text) => {
    // The text may have been given a new vector since.
    if (!this.get(text)) this.#byText.delete(text);
  });

  get(text: string): Vector | undefined {
    return this.#byText.get(text)?.deref();
  }

  has(skill: IndexedSkill): boolean {
    return this.#bySkill.has(skill);
  }

  /** Keeps the skills' vectors, and asks `fetch` for those that no other version has brought. */
  async add(
    skills: readonly IndexedSkill[],
    fetch: (texts: string[]) => Promise<ReadonlyMap<string, Vector>>,
  ): Promise<void> {
    const needs = skills.map((skill) => ({ skill, texts: skillTexts(skill) }));
    // Held here, or they could be collected during the fetch.
    const known = new Map(
      needs.flatMap(({ texts }) => texts.map((text) => [text, this.get(text)])),
    );
    const missing = [...known.keys()].filter((text) => !known.get(text));
    const fetched = missing.length > 0 ? await fetch(missing) : undefined;

    for (const { skill, texts } of needs) {
      const vectors = texts.map((text) => known.get(text) ?? this.#share(text, fetched?.get(text)));
      this.#bySkill.set(skill, vectors);
    }
  }

  /** Skills with the same text must share one object, or its `WeakRef` could die while in use. */
  #share(text: string, fetched: Vector | undefined): Vector {
    const earlier = this.get(text);
    if (earlier) return earlier;
    if (!fetched) throw new Error("The cache gave no vector for one of a skill's texts.");
    this.#byText.set(text, new WeakRef(fetched));
    this.#collected.register(fetched, text);
    return fetched;
  }
}
