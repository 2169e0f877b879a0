import { type CaseResult, messageKey } from "@skillplane/contracts";
import { fallsShort, gradeOf, winningRivalOf } from "../scenarios/changes.ts";

/** A message, and how it fares today for the skill whose scenario it is. */
export interface LabelledMessage {
  message: string;
  result: CaseResult;
}

/** The messages that one skill's triggers are tuned on. */
export interface TrainingSet {
  /** Its own messages. */
  wanted: LabelledMessage[];
  /** Messages that select it and should not: by its own scenarios, or as another skill's. */
  unwanted: LabelledMessage[];
}

/** The training set of each of the named skills, failures first. */
export function trainingSetsFrom(
  results: readonly CaseResult[],
  names: readonly string[],
): Map<string, TrainingSet> {
  const bySkill = new Map(
    names.map((name): [string, TrainingSet] => [name, { wanted: [], unwanted: [] }]),
  );
  const claims = new Set<string>();
  const lossCounts = new Map<string, number>();
  const positives: LabelledMessage[] = [];
  for (const result of results.toSorted((a, b) => gradeOf(a) - gradeOf(b))) {
    const { scenario } = result;
    if (scenario.kind !== "selection") continue;
    const labelled = { message: scenario.message, result };
    const own = bySkill.get(scenario.skill);
    if (scenario.shouldSelect) {
      own?.wanted.push(labelled);
      positives.push(labelled);
      claims.add(`${scenario.skill} ${messageKey(scenario.message)}`);
      const winner = winningRivalOf(result);
      const pair = `${winner} ${scenario.skill}`;
      if (winner) lossCounts.set(pair, (lossCounts.get(pair) ?? 0) + 1);
    } else if (fallsShort(result)) {
      own?.unwanted.push(labelled);
    }
  }

  // If a rival wins some of a skill's messages, all that it competes for count as unwanted for it.
  for (const labelled of positives) {
    const { scenario, rivals = [], leader } = labelled.result;
    // A tuned skill can win a few back with examples, so a few losses need not change the rival.
    const own = bySkill.get(scenario.skill);
    const tolerated = own ? Math.max(2, own.wanted.length / 2) : 0;
    for (const rival of new Set(leader ? [...rivals, leader.name] : rivals)) {
      const isShared = claims.has(`${rival} ${messageKey(labelled.message)}`);
      if (!isShared && (lossCounts.get(`${rival} ${scenario.skill}`) ?? 0) > tolerated)
        bySkill.get(rival)?.unwanted.push(labelled);
    }
  }
  return bySkill;
}
