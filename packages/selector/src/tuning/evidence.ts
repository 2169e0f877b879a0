import { type CaseResult, messageKey, type Scenario } from "@skillplane/contracts";
import { MOST_ENCODED_MESSAGES, messageTexts } from "../meaning/texts.ts";
import type { LoadedSkill, SourceWith } from "../planning/types.ts";
import { runScenarios } from "../scenarios/run.ts";
import { compareNames } from "../text/order.ts";
import { maskedLossesTo, runIfMasked } from "./masked-losses.ts";
import { NO_SKILL_REQUESTS } from "./no-skill-requests.ts";
import { nameInWords, type PurposeMessage, purposeMessages } from "./purpose.ts";
import { trainingSetsFrom } from "./training-set.ts";

const FOLDS = 5;

export interface CalibrationRequest {
  /** The catalogue. To tune a version that is not `current`, have this substitute that version. */
  sourceWith: SourceWith;
  /** Those of every skill, since a change to one skill can harm any other. */
  scenarios: readonly Scenario[];
  /** The skill to tune. Without it, all that have scenarios are tuned together. */
  skill?: string | undefined;
  /** Limits the skills that may be tuned. The others' scenarios still judge the changes. */
  tunable?: ReadonlySet<string> | undefined;
}

export interface CalibrationEvidence extends CalibrationRequest {
  /** The skills that may be changed. */
  targets: LoadedSkill[];
  /** How each scenario fares today. */
  results: CaseResult[];
  /** The ids of the scenarios that are run without their own example. See masked-losses.ts. */
  maskedLosses: ReadonlySet<string>;
  /** The results, split for cross-validation: each fold is hidden from the optimiser in turn. */
  folds: CaseResult[][];
  /** By target, the messages that stand for its purpose. */
  purpose: ReadonlyMap<string, PurposeMessage[]>;
}

/** The first stage: runs every scenario against the catalogue as it is. */
export function gatherEvidence(request: CalibrationRequest): CalibrationEvidence {
  const source = request.sourceWith([]);
  const scenarios = request.scenarios.filter(({ skill }) => source.view.get(skill));
  const names = new Set(request.skill ? [request.skill] : scenarios.map(({ skill }) => skill));
  const targets = [...names]
    .filter((name) => request.tunable?.has(name) ?? true)
    .flatMap((name) => source.view.get(name) ?? [])
    .sort(compareNames);
  const served = runScenarios(source, inFixedOrder(scenarios));
  const maskedLosses = request.skill ? maskedLossesTo(request.skill, served) : new Set<string>();
  const results = served.map((one) => runIfMasked(maskedLosses, source, one.scenario) ?? one);
  const trainingSets = trainingSetsFrom(
    results,
    targets.map(({ name }) => name),
  );
  const purpose = new Map(
    targets.map((skill) => {
      const { unwanted = [] } = trainingSets.get(skill.name) ?? {};
      return [skill.name, purposeMessages(skill, unwanted)];
    }),
  );
  return {
    ...request,
    scenarios,
    targets,
    results,
    folds: splitIntoFolds(results),
    purpose,
    maskedLosses,
  };
}

/** For an optimiser that runs once, such as a model: what it may see, and the 40% that it may not. */
export function holdOut({ folds }: CalibrationEvidence): {
  seen: CaseResult[];
  unseen: CaseResult[];
} {
  return {
    seen: folds.filter((_, index) => index % 2 === 0).flat(),
    unseen: folds.filter((_, index) => index % 2 === 1).flat(),
  };
}

/** The texts whose vectors the stages after `gatherEvidence` need, besides the scenarios'. */
export function tuningTexts({ targets, purpose, scenarios }: CalibrationEvidence): string[] {
  const messages = [...purpose.values()].flat().map(({ scenario }) => scenario.message);
  // A skill's later examples get vectors once the optimiser drops earlier ones.
  const later = targets
    .flatMap(({ triggers }) => [triggers.examples, triggers.counterExamples])
    .flatMap((list) => list.slice(MOST_ENCODED_MESSAGES, MOST_ENCODED_MESSAGES + scenarios.length));
  return [
    ...[...messages, ...later, ...NO_SKILL_REQUESTS].flatMap((message) =>
      messageTexts({ message }),
    ),
    // What a proposed glossary entry would mean.
    ...targets.map(nameInWords),
  ];
}

/** Stratifies the folds by skill and label. Ids are hashes, so sorting by them then shuffles. */
function inFixedOrder(scenarios: Scenario[]): Scenario[] {
  return scenarios
    .map((scenario) => {
      const label = scenario.kind === "selection" ? scenario.shouldSelect : scenario.kind;
      return { scenario, name: `${scenario.skill} ${label} ${scenario.id}` };
    })
    .sort(compareNames)
    .map(({ scenario }) => scenario);
}

/** Scenarios with the same message go in one fold, or training on one would reveal the other. */
function splitIntoFolds(results: CaseResult[]): CaseResult[][] {
  const folds = Array.from({ length: FOLDS }, (): CaseResult[] => []);
  const foldOf = new Map<string, number>();
  for (const result of results) {
    const { scenario } = result;
    const key = scenario.kind === "selection" ? messageKey(scenario.message) : scenario.id;
    const fold = foldOf.get(key) ?? foldOf.size % FOLDS;
    foldOf.set(key, fold);
    folds[fold]?.push(result);
  }
  return folds;
}
