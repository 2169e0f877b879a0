import { readMessages, readSkills, splitExamples } from "@skillplane/labelled-sets";
import {
  gatherEvidence,
  localSources,
  type Metrics,
  measure,
  type PlanSource,
  plainSkill,
  runQuery,
  type SourceWith,
  tuningTexts,
  type VectorLookup,
} from "@skillplane/selector";
import { optimise, type ScoringModel } from "@skillplane/selector/fitting";
import { scenarioOf } from "@skillplane/skill-format";
import { foldOf } from "./samples.ts";
import { encodeAll } from "./vectors.ts";

/** `models[fold]` answers that fold's rows. With one model, it answers them all. */
interface Scorer {
  models: readonly ScoringModel[];
  vectors: VectorLookup | undefined;
}

export interface TrainingEffect {
  before: Metrics;
  after: Metrics;
}

/** Every other tool, starting from the first or from the second. */
export type Half = 0 | 1;

/**
 * What `eval --train` does on `dev-tools`: the optimiser gets each tool's first `count` rows, and
 * the later rows are the test. With a `half`, only those tools are trained.
 */
export async function measureTraining(
  { models, vectors }: Scorer,
  count: number,
  half?: Half,
): Promise<{ trained: TrainingEffect; others: TrainingEffect }> {
  const tools = readSkills("dev-tools").map(plainSkill);
  const { examples, rest } = splitExamples(readMessages("dev-tools"), count);
  const names = tools
    .filter((_, at) => half === undefined || at % 2 === half)
    .map(({ name }) => name);
  const scenarios = names.flatMap((name) =>
    (examples.get(name) ?? []).map((message) =>
      scenarioOf(name, { kind: "selection", message, shouldSelect: true, modelLabelled: false }),
    ),
  );

  const forTuning: VectorLookup[] = [];
  const lookUp: VectorLookup = (text) =>
    vectors?.(text) ?? forTuning.map((more) => more(text)).find(Boolean);
  const catalogue = localSources(tools, vectors && lookUp);
  const sources: Record<keyof TrainingEffect, PlanSource>[] = [];
  for (const model of models) {
    const sourceWith: SourceWith = (substitutes) => ({ ...catalogue(substitutes), model });
    const evidence = gatherEvidence({ sourceWith, scenarios });
    if (vectors) forTuning.push(await encodeAll(tuningTexts(evidence)));
    const after = sourceWith(optimise(evidence, evidence.results));
    sources.push({ before: sourceWith([]), after });
  }

  function measureOn(state: keyof TrainingEffect, isTrained: boolean): Metrics {
    const rows = rest.filter(({ expected: [name = ""] }) => names.includes(name) === isTrained);
    const results = rows.map(({ id, query: message, expected: [name = ""] }) => {
      const source = sources[foldOf(name) % sources.length]?.[state] as PlanSource;
      return runQuery(source, id, { message });
    });
    return measure(rows, results);
  }

  return {
    trained: { before: measureOn("before", true), after: measureOn("after", true) },
    others: { before: measureOn("before", false), after: measureOn("after", false) },
  };
}
