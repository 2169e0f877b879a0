import {
  type AlsoFiring,
  type CaseChange,
  type CaseResult,
  type Scenario,
  withoutExamples,
} from "@skillplane/contracts";

/**
 * The skills that load, in the second run and not in the first, for messages that should select
 * another skill. Those with the most messages come first.
 *
 * A message that should not select its skill is left out: nothing says which skill it is for.
 */
export function alsoFiring(
  before: readonly CaseResult[],
  after: readonly CaseResult[],
): AlsoFiring[] {
  const earlierResults = new Map(before.map((result) => [result.scenario.id, result]));
  const messages = groupByMessage(after);
  const ownMessages = new Map<string, number>();
  const resultsBySkill = new Map<string, CaseResult[]>();

  for (const { result, wanted } of messages) {
    for (const skill of wanted) ownMessages.set(skill, (ownMessages.get(skill) ?? 0) + 1);
    const earlier = earlierResults.get(result.scenario.id);
    if (!earlier) continue;
    for (const skill of newRivals({ before: earlier, after: result })) {
      if (wanted.has(skill)) continue;
      const results = resultsBySkill.get(skill) ?? [];
      resultsBySkill.set(skill, results);
      results.push(result);
    }
  }

  return Array.from(resultsBySkill, ([skill, results]) => ({
    skill,
    results,
    outOf: messages.length - (ownMessages.get(skill) ?? 0),
  })).sort((a, b) => b.results.length - a.results.length);
}

/** Also looks at the runs without the scenario's example, since an exact match suppresses rivals. */
function newRivals(change: CaseChange): Set<string> {
  const runs = [change, withoutExamples(change) ?? change];
  return new Set(
    runs.flatMap(
      ({ before, after }) =>
        after.rivals?.filter((rival) => before.rivals && !before.rivals.includes(rival)) ?? [],
    ),
  );
}

interface Message {
  /** One of its scenarios' results. They all come from the same selection. */
  result: CaseResult;
  /** Every skill that it should select. */
  wanted: Set<string>;
}

function groupByMessage(results: readonly CaseResult[]): Message[] {
  const messages = new Map<string, Message>();
  for (const result of results) {
    const key = wantedMessageOf(result.scenario);
    if (key === undefined) continue;
    const message = messages.get(key) ?? { result, wanted: new Set() };
    messages.set(key, message);
    message.wanted.add(result.scenario.skill);
    // A person's label is preferred, since only that can fail a check.
    if (message.result.scenario.modelLabelled) message.result = result;
  }
  return [...messages.values()];
}

function wantedMessageOf(scenario: Scenario): string | undefined {
  if (scenario.kind !== "selection" || !scenario.shouldSelect) return undefined;
  return scenario.message.toLowerCase().replace(/\s+/g, " ");
}
