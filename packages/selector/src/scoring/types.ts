import type { Triggers } from "@skillplane/contracts";
import type { ParsedQuery } from "../query/query.ts";
import type { Ranking } from "../ranking/ranking.ts";
import type { RankOptions } from "../ranking/types.ts";

/** What is scored of a skill. It must not be changed once an index or a view has seen it. */
export interface IndexedSkill {
  readonly name: string;
  readonly summary: string;
  readonly whenToUse?: string | undefined;
  readonly content: string;
  readonly triggers: Triggers;
}

/** A read-only view of an index, perhaps with some skills hidden and others substituted. */
export interface View<S extends IndexedSkill> {
  get(name: string): S | undefined;
  rank(query: ParsedQuery, options?: RankOptions<S>): Ranking<S>;
  /** Hides skills without changing the others' word scores. The substitutes stay indexed. */
  filter(keeps: (skill: S) => boolean): View<S>;
}
