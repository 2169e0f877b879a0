import type { Attachment, Reason, Triggers } from "@skillplane/contracts";

/** What is scored of a skill. It must not be changed once an index or a view has seen it. */
export interface IndexedSkill {
  readonly name: string;
  readonly summary: string;
  readonly whenToUse?: string | undefined;
  readonly content: string;
  readonly triggers: Triggers;
}

/** What the user sent. */
export interface Query {
  message: string;
  attachments?: readonly Attachment[] | undefined;
}

export interface Match<S> {
  skill: S;
  score: number;
  confidence: number;
  /** Set when the message equals one of the skill's triggers. A counter-example scores 0. */
  trigger?: "example" | "counter-example";
  /** The largest parts of the score first. They add up to it. */
  reasons(): Reason[];
}

/**
 * The scores of one message. Rankings of one index share a buffer, so use a ranking and its
 * matches' reasons before the next `rank`, `put` or `remove`.
 */
export interface Ranking<S> {
  /** The best skills that scored, ties by name. */
  top(count: number, eligible?: (skill: S, score: number) => boolean): Match<S>[];
  /** Any skill of the view, even one that scored nothing. */
  of(name: string): Match<S> | undefined;
}

export interface View<S> {
  get(name: string): S | undefined;
  rank(message: string): Ranking<S>;
  /** Hides more skills, and shares the work already done for the substitutes. */
  filter(keeps: (skill: S) => boolean): View<S>;
}

export interface ViewOptions<S> {
  /** Each replaces the skill of its name, or is added, as if the index held it. */
  substitutes?: readonly S[] | undefined;
  /** Hides skills without changing the others' scores. */
  include?: ((skill: S) => boolean) | undefined;
}
