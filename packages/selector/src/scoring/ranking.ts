import { compareNames } from "../text/order.ts";
import { type Clue, cluesOf } from "./clues.ts";
import { FULL_STRENGTH, fieldOf, keptBy, strengthOf } from "./hit.ts";
import { explain, type Part, round } from "./reasons.ts";
import type { Scope } from "./scope.ts";
import { wholeMessageTerms } from "./triggers.ts";
import type { IndexedSkill, Match, Ranking } from "./types.ts";

/** More than words can add up to, so that a skill comes first for its own example. */
const EXAMPLE_WORTH = 1000;

/** The least sum that rounds to a score above 0. */
const LEAST_SUM = 0.0005;

interface Candidate<S> {
  skill: S;
  slot: number;
  score: number;
}

export function rank<S extends IndexedSkill>(
  scope: Scope<S>,
  message: string,
  include: (skill: S) => boolean,
): Ranking<S> {
  const { example, counterExample } = wholeMessageTerms(message);
  const { clues, doubts } = cluesOf(message, scope);
  clues.push({ term: example, typed: message.trim(), worth: EXAMPLE_WORTH });
  const sums = scope.sum([...clues, { term: counterExample, worth: -Number.MAX_SAFE_INTEGER }]);
  for (const doubt of doubts) scope.weaken(sums, doubt);

  function matchOf({ skill, slot, score }: Candidate<S>): Match<S> {
    if (scope.hit(counterExample, slot) !== undefined) {
      return { skill, score: 0, confidence: 0, trigger: "counter-example", reasons: () => [] };
    }
    const match: Match<S> = {
      skill,
      score,
      confidence: round(1 - 0.5 ** score),
      reasons: () => explain(partsOf(scope, clues, doubts, slot), score),
    };
    if (scope.hit(example, slot) !== undefined) match.trigger = "example";
    return match;
  }

  return {
    top: (count, eligible = () => true) =>
      best(scope, sums, count, (skill, score) => include(skill) && eligible(skill, score)).map(
        matchOf,
      ),
    of: (name) => {
      const slot = scope.slotOf(name);
      if (slot === undefined) return undefined;
      const skill = scope.skillAt(slot);
      if (!skill || !include(skill)) return undefined;
      return matchOf({ skill, slot, score: round(sums[slot] ?? 0) });
    },
  };
}

/** One pass that keeps the leaders in order. Nearly every skill fails the first comparison. */
function best<S extends IndexedSkill>(
  scope: Scope<S>,
  sums: Float64Array,
  count: number,
  eligible: (skill: S, score: number) => boolean,
): Candidate<S>[] {
  const leaders: Candidate<S>[] = [];
  let floor = LEAST_SUM;
  for (let slot = 0; slot < sums.length; slot++) {
    const sum = sums[slot] ?? 0;
    if (sum < floor) continue;
    const skill = scope.skillAt(slot);
    const score = round(sum);
    if (!skill || !eligible(skill, score)) continue;
    const candidate = { skill, slot, score };
    leaders.splice(leaders.findLastIndex((leader) => beats(leader, candidate)) + 1, 0, candidate);
    if (leaders.length > count) leaders.pop();
    const last = leaders[count - 1];
    // Below the last leader's score, since a sum that rounds up to it may still win by name.
    if (last) floor = Math.max(LEAST_SUM, last.score - 2 * LEAST_SUM);
  }
  return leaders;
}

function beats(a: Candidate<IndexedSkill>, b: Candidate<IndexedSkill>): boolean {
  return a.score === b.score ? compareNames(a.skill, b.skill) < 0 : a.score > b.score;
}

function partsOf(
  scope: Scope<IndexedSkill>,
  clues: Clue[],
  doubts: string[],
  slot: number,
): Part[] {
  const kept = doubts.reduce((share, doubt) => share * keptBy(scope.hit(doubt, slot) ?? 0), 1);
  const parts: Part[] = [];
  for (const { term, typed, worth } of clues) {
    const hit = scope.hit(term, slot);
    if (hit === undefined) continue;
    const score = kept * (worth / FULL_STRENGTH) * strengthOf(hit);
    parts.push({ field: fieldOf(hit), matched: typed, score });
  }
  return parts;
}
