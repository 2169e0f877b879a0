import type { AppliedTerm } from "@skillplane/contracts";
import type { ParsedQuery } from "../query/query.ts";
import type { OverlayIndex } from "../scoring/overlay-index.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { countWords } from "../text/words.ts";
import { type Embedding, similarityTo } from "./embedding.ts";
import { nearestSlots, signsOf } from "./sign-index.ts";
import type { VectorSpace } from "./space.ts";
import { textsOf } from "./texts.ts";
import { combine, dot, type Vector, type VectorLookup } from "./vectors.ts";

/** How many skills are compared by their full vectors. The sign index picks which ones. */
const RESCORED = 300;
/** A glossary's term is usually the subject of its message, so it counts more than other words. */
const MEANING_EMPHASIS = 1.5;

/** How near in meaning the skills are to one message. */
export class MeaningScores<S extends IndexedSkill> {
  /** All zeros for a message with no text. */
  readonly message: Vector;
  readonly specificity: number;
  readonly #broadPart: Vector;
  readonly #index: OverlayIndex<S>;
  readonly #embeddingOf: (skill: S) => Embedding;

  constructor(
    index: OverlayIndex<S>,
    query: ParsedQuery,
    vectors: VectorLookup,
    space: VectorSpace,
    glossary: readonly AppliedTerm[],
  ) {
    const texts = textsOf(query);
    this.message = combine([
      ...texts.map((text) => [space.vectorOf(text, vectors), 1] as const),
      // Meanings are encoded with the skill that defines them, so a term costs a request nothing.
      ...glossary.map(
        ({ meaning }) => [space.vectorOf(meaning, vectors), shareOf(meaning, query)] as const,
      ),
    ]);
    this.specificity = texts[0] === undefined ? 0 : space.specificityOf(texts[0], vectors);
    this.#broadPart = space.broadPartOf(this.message);
    this.#index = index;
    this.#embeddingOf = (skill) => space.embeddingOf(skill, vectors);
  }

  /** The slots of the eligible skills that may be among the nearest, in no order. */
  nearby(eligible: (skill: S) => boolean): number[] {
    const index = this.#index;
    const eligibleAt = (slot: number): S | undefined => {
      const skill = index.skillAt(slot);
      return skill && eligible(skill) ? skill : undefined;
    };
    const distances = index.signDistances(signsOf(this.message), (slot) => {
      const skill = eligibleAt(slot);
      return skill && this.#embeddingOf(skill).centroid;
    });
    return nearestSlots(distances, RESCORED, (slot) => eligibleAt(slot) !== undefined);
  }

  /** The similarity to the skill's centroid: a cheap estimate of `of`, for the first stage. */
  roughly(skill: S): number {
    return dot(this.#embeddingOf(skill).centroid, this.message);
  }

  /** The part of the similarity that comes from broad traits, such as both being about code. */
  broadly(skill: S): number {
    return dot(this.#embeddingOf(skill).centroid, this.#broadPart);
  }

  of(skill: S): number {
    return similarityTo(this.#embeddingOf(skill), this.message);
  }
}

/** A meaning's weight beside the message's 1. It falls as the message has more to say itself. */
function shareOf(meaning: string, { text }: ParsedQuery): number {
  return Math.min(1, MEANING_EMPHASIS * Math.sqrt(countWords(meaning) / countWords(text)));
}
