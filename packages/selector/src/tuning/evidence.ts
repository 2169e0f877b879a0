import type { CaseResult, Scenario } from "@skillplane/contracts";
import type { LoadedSkill, SourceWith } from "../planning/types.ts";
import { runScenarios } from "../scenarios/run.ts";
import { wholeMessageTerms } from "../scoring/triggers.ts";
import { compareNames } from "../text/order.ts";

const FOLDS = 5;

export interface CalibrationRequest {
  /** The catalogue. To tune a held version or a draft, let this substitute it too. */
  sourceWith: SourceWith;
  /** Those of every skill, since a change to one skill can harm any other. */
  scenarios: readonly Scenario[];
  /** The skill to tune. Without it, all that have scenarios are tuned together. */
  skill?: string | undefined;
}

export interface Evidence extends CalibrationRequest {
  /** The skills that may be changed. */
  targets: LoadedSkill[];
  /** How each scenario fares today. */
  results: CaseResult[];
  /** The same results, dealt into groups that are hidden from the optimiser in turn. */
  folds: CaseResult[][];
}

/** The first stage: runs every scenario against the catalogue as it is. */
export function gatherEvidence(request: CalibrationRequest): Evidence {
  const source = request.sourceWith([]);
  const scenarios = request.scenarios.filter(({ skill }) => source.view.get(skill));
  const names = new Set(request.skill ? [request.skill] : scenarios.map(({ skill }) => skill));
  const targets = [...names].flatMap((name) => source.view.get(name) ?? []).sort(compareNames);
  const results = runScenarios(source, inFixedOrder(scenarios));
  return { ...request, scenarios, targets, results, folds: deal(results) };
}

/** For an optimiser that runs once, such as a model: what it may see, and the 40% that it may not. */
export function holdOut({ folds }: Evidence): { seen: CaseResult[]; unseen: CaseResult[] } {
  return {
    seen: folds.filter((_, index) => index % 2 === 0).flat(),
    unseen: folds.filter((_, index) => index % 2 === 1).flat(),
  };
}

/** The same for messages that a trigger would take for the same. */
export function messageKey(message: string): string {
  return wholeMessageTerms(message).example;
}

/** By skill and label, so that dealing spreads each evenly, and then by id, which shuffles. */
function inFixedOrder(scenarios: Scenario[]): Scenario[] {
  return scenarios
    .map((scenario) => {
      const label = scenario.kind === "selection" ? scenario.shouldSelect : scenario.kind;
      return { scenario, name: `${scenario.skill} ${label} ${scenario.id}` };
    })
    .sort(compareNames)
    .map(({ scenario }) => scenario);
}

/** Scenarios that share a message share a fold, or one would give the other away. */
function deal(results: CaseResult[]): CaseResult[][] {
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
