import type { CaseResult } from "@skillplane/contracts";
import {
  compareRuns,
  findOverlaps,
  type LoadedSkill,
  localSource,
  runScenarios,
} from "@skillplane/selector";
import { scoringForOverlaps, scoringForVerdicts } from "../../encoder/scoring.ts";
import { type TestReport, testReport } from "../reports/test-report.ts";
import { readBase } from "./base.ts";
import { readRepository } from "./repository.ts";

/** Today's scenarios run on both sides, so a new scenario also shows what a change broke. */
export async function testLocally(dir: string, base: string | undefined): Promise<TestReport> {
  const { skills, scenarios, problems } = await readRepository(dir);
  const baseSkills = base === undefined ? undefined : await readBase(dir, base);
  const { vectors, scorer } = await (scenarios.length === 0
    ? scoringForOverlaps(skills)
    : scoringForVerdicts([...skills, ...(baseSkills ?? [])], scenarios));
  const runOn = (side: LoadedSkill[]): CaseResult[] =>
    runScenarios(localSource(side, vectors), scenarios);

  const results = runOn(skills);
  return testReport({
    scorer,
    results,
    changes: baseSkills && compareRuns(runOn(baseSkills), results),
    overlaps: scenarios.length === 0 ? findOverlaps(skills, vectors) : undefined,
    problems,
    dir,
  });
}
