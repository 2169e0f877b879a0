import type { CaseResult } from "@skillplane/contracts";
import { fallsShort, gradeOf, takerOf } from "../scenarios/changes.ts";
import { messageKey } from "./evidence.ts";

/** A message, and how it fares today for the skill whose scenario it is. */
export interface Lesson {
  message: string;
  result: CaseResult;
}

/** What some results say about one skill. */
export interface Lessons {
  /** Its own messages. */
  wanted: Lesson[];
  /** Messages that select it and should not: by its own scenarios, or as another skill's. */
  unwanted: Lesson[];
}

/** The lessons for each of the named skills, failures first. */
export function lessonsFrom(
  results: readonly CaseResult[],
  names: readonly string[],
): Map<string, Lessons> {
  const bySkill = new Map(
    names.map((name): [string, Lessons] => [name, { wanted: [], unwanted: [] }]),
  );
  const claims = new Set<string>();
  const thefts = new Map<string, number>();
  const positives: Lesson[] = [];
  for (const result of results.toSorted((a, b) => gradeOf(a) - gradeOf(b))) {
    const { scenario } = result;
    if (scenario.kind !== "selection") continue;
    const lesson = { message: scenario.message, result };
    const own = bySkill.get(scenario.skill);
    if (scenario.shouldSelect) {
      own?.wanted.push(lesson);
      positives.push(lesson);
      claims.add(`${scenario.skill} ${messageKey(scenario.message)}`);
      const taker = takerOf(result);
      const theft = `${taker} ${scenario.skill}`;
      if (taker) thefts.set(theft, (thefts.get(theft) ?? 0) + 1);
    } else if (fallsShort(result)) {
      own?.unwanted.push(lesson);
    }
  }

  // Once a skill takes one of another's messages, it should keep off the rest of them too.
  for (const lesson of positives) {
    const { scenario, rivals = [], leader } = lesson.result;
    // A skill that is being tuned wins a few messages back with examples, which is gentler.
    const own = bySkill.get(scenario.skill);
    const tolerated = own ? Math.max(2, own.wanted.length / 2) : 0;
    for (const rival of new Set(leader ? [...rivals, leader.name] : rivals)) {
      const isShared = claims.has(`${rival} ${messageKey(lesson.message)}`);
      if (!isShared && (thefts.get(`${rival} ${scenario.skill}`) ?? 0) > tolerated)
        bySkill.get(rival)?.unwanted.push(lesson);
    }
  }
  return bySkill;
}
