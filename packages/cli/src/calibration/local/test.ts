import {
  compareRuns,
  findOverlaps,
  localSource,
  runScenarios,
  SCORERS,
} from "@skillplane/selector";
import { type TestReport, testReport } from "../reports/test-report.ts";
import { readBase } from "./base.ts";
import { readRepository } from "./repository.ts";

/** Today's scenarios run on both sides, so a new scenario also shows what a change broke. */
export async function testLocally(dir: string, base: string | undefined): Promise<TestReport> {
  const { skills, scenarios, problems } = await readRepository(dir);
  const results = runScenarios(localSource(skills), scenarios);
  const baseSkills = base === undefined ? undefined : await readBase(dir, base);
  return testReport({
    scorer: SCORERS.words,
    results,
    changes: baseSkills && compareRuns(runScenarios(localSource(baseSkills), scenarios), results),
    overlaps: scenarios.length === 0 ? findOverlaps(skills) : undefined,
    problems,
    dir,
  });
}
