import type { ParsedQuery } from "../query/query.ts";
import type { Ranking } from "../ranking/ranking.ts";
import type { RankOptions } from "../ranking/types.ts";
import type { IndexedSkill } from "./types.ts";

/** A read-only view of an index, perhaps with some skills hidden and others substituted. */
export interface View<S extends IndexedSkill> {
  get(name: string): S | undefined;
  /** The skills that have a term outside their content, hidden ones too. */
  describedBy(term: string): S[];
  rank(query: ParsedQuery, options?: RankOptions<S>): Ranking<S>;
  /** Hides skills without changing the others' word scores. The substitutes stay indexed. */
  filter(keeps: (skill: S) => boolean): View<S>;
  /**
   * Puts `skill` in place of its namesake while `read` runs. Making a new view would index all its
   * substitutes again, which is too slow to do for each of thousands of scenarios.
   */
  withSubstitute<Result>(skill: S, read: () => Result): Result;
}
