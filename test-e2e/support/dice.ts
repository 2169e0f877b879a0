import { createHash } from "node:crypto";

/** Choices that follow from a seed, so that a run can be had again. */
export class Dice {
  readonly #seed: string;
  #throws = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  /** A whole number from `least` up to, but not including, `bound`. */
  between(least: number, bound: number) {
    const hash = createHash("sha256")
      .update(`${this.#seed}/${this.#throws++}`)
      .digest();
    return least + (hash.readUInt32BE() % (bound - least));
  }

  oneIn(times: number) {
    return this.between(0, times) === 0;
  }

  pick<T>(items: readonly T[]) {
    return items[this.between(0, items.length)];
  }

  shuffled<T>(items: readonly T[]) {
    const left = [...items];
    return items.map(() => left.splice(this.between(0, left.length), 1)[0]);
  }
}
