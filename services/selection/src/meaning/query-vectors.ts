import { NoVector } from "@skillplane/encoder";
import type { LoadedSkill, Vector, VectorLookup } from "@skillplane/selector";
import { within } from "@skillplane/service-kit";
import type { SkillVectors } from "./skill-vectors.ts";

export const VECTORS_PENDING = new NoVector(
  "vectors-pending",
  "the skills' vectors are still being made",
);

/** The vectors that one request needs. Those of the message are never cached. */
export class QueryVectors {
  readonly #skills: SkillVectors;
  readonly #encoding: Promise<void>;
  readonly #waitMs: number;
  #message: ReadonlyMap<string, Vector> | NoVector = VECTORS_PENDING;

  constructor(
    skills: SkillVectors,
    encoding: Promise<ReadonlyMap<string, Vector> | NoVector>,
    waitMs: number,
  ) {
    this.#skills = skills;
    this.#waitMs = waitMs;
    this.#encoding = encoding.then((message) => {
      this.#message = message;
    });
  }

  /**
   * Waits for the message's vectors, and up to `waitMs` for the skills'. `substitutes` gives the
   * versions that are scored in place of `current` ones, which may change during a wait.
   */
  async wait(substitutes: () => readonly LoadedSkill[]): Promise<void> {
    const deadline = performance.now() + this.#waitMs;
    await this.#encoding;
    if (this.#message instanceof NoVector) return;

    while (!this.#skills.isReady(substitutes())) {
      const fetching = this.#skills.fetch(substitutes());
      const leftMs = deadline - performance.now();
      if (leftMs <= 0 || !(await within(leftMs, fetching).catch(() => false))) return;
    }
  }

  /** The lookup, or why there is none. It is valid only until the next `await`. */
  lookup(substitutes: readonly LoadedSkill[]): VectorLookup | NoVector {
    const message = this.#message;
    if (message instanceof NoVector) return message;
    if (!this.#skills.isReady(substitutes)) return VECTORS_PENDING;
    // A skill's stored vector comes first, since that is the one that all replicas share.
    return (text) => this.#skills.get(text) ?? message.get(text);
  }
}

export function fallbackWarning({ message }: NoVector): string {
  return `This answer is from words alone, because ${message}.`;
}
