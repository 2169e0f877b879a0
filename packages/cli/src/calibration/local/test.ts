import type { CaseResult, Scenario } from "@skillplane/contracts";
import {
  compareRuns,
  findOverlaps,
  localSource,
  type PlanSource,
  removedScenarios,
  runScenario,
  runScenarios,
  scenariosForChange,
} from "@skillplane/selector";
import { scenarioOf } from "@skillplane/skill-format";
import { scoringForOverlaps, scoringForVerdicts } from "../../encoder/scoring.ts";
import { type TestReport, testReport } from "../reports/test-report.ts";
import { readBase } from "./base.ts";
import { type Repository, readRepository } from "./repository.ts";
import { successorsOf } from "./successors.ts";

interface Options {
  base?: string;
  allowRemoved?: boolean;
}

/** The same scenarios run on both sides, so a new scenario also shows what a change broke. */
export async function testLocally(dir: string, options: Options): Promise<TestReport> {
  const { allowRemoved } = options;
  const today = await readRepository(dir);
  const base = options.base === undefined ? undefined : await readBase(dir, options.base);
  const successors = base ? successorsOf(base, today) : new Map<string, string>();
  const inherited = base ? inheritedFrom(base, successors) : [];
  const scenarios = allowRemoved ? today.scenarios : scenariosForChange(inherited, today.scenarios);

  const { vectors, scorer } = await (scenarios.length === 0
    ? scoringForOverlaps(today.skills)
    : scoringForVerdicts([...today.skills, ...(base?.skills ?? [])], scenarios));
  const results = runScenarios(localSource(today.skills, vectors), scenarios);
  const before = base && runOnBase(localSource(base.skills, vectors), scenarios, successors);
  return testReport({
    scorer,
    results,
    changes: before && compareRuns(before, results),
    removed: base && removedScenarios(inherited, today.scenarios),
    allowRemoved,
    overlaps: scenarios.length === 0 ? findOverlaps(today.skills, vectors) : undefined,
    problems: today.problems,
    dir,
  });
}

/** The base's scenarios under today's names. Those of a deleted skill are dropped. */
function inheritedFrom(base: Repository, successors: Map<string, string>): Scenario[] {
  return base.scenarios.flatMap((scenario) => {
    const name = successors.get(scenario.skill);
    return name === undefined ? [] : scenarioOf(name, scenario);
  });
}

/** A renamed skill's scenarios run under the name that it had. */
function runOnBase(
  base: PlanSource,
  scenarios: Scenario[],
  successors: Map<string, string>,
): CaseResult[] {
  const formerNames = new Map(Array.from(successors, ([former, name]) => [name, former]));
  return scenarios.map((scenario) => {
    const skill = formerNames.get(scenario.skill) ?? scenario.skill;
    return { ...runScenario(base, { ...scenario, skill }), scenario };
  });
}
