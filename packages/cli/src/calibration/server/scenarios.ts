import { allPages, type Client } from "@skillplane/client";
import type { CaseResult, Overlap, RunCase, TestRun } from "@skillplane/contracts";
import { connect } from "../../connection/connect.ts";
import { type TestReport, testReport } from "../reports/test-report.ts";

interface Expectation {
  name: string;
  message: string;
  shouldSelect: boolean;
}

/** Stores the scenario, and runs it. */
export async function expectOnServer({ name, ...written }: Expectation): Promise<CaseResult> {
  const client = await connect();
  const scenarios = [{ kind: "selection", ...written } as const];
  const [scenario] = (await client.addScenarios({ name, scenarios })).scenarios;
  if (!scenario) throw new Error("The server stored no scenario.");
  const { selected, score, why, wonInstead } = await client.testSelection({
    ref: scenario.skill,
    message: written.message,
  });
  const verdict = selected === written.shouldSelect ? "pass" : "fail";
  return { scenario, verdict, score, why, wonInstead };
}

export async function overlapsOnServer(name: string | undefined): Promise<Overlap[]> {
  const client = await connect();
  const pages = await allPages((cursor) => client.listOverlaps({ name, cursor, limit: 500 }));
  return pages.flatMap(({ overlaps }) => overlaps);
}

/** Stores a run for each skill. Where baselines are pinned, they are the base. */
export async function testOnServer(refs: string[], pin: boolean): Promise<TestReport> {
  const client = await connect();
  const runs: TestRun[] = [];
  const problems: string[] = [];
  for (const ref of refs.length > 0 ? refs : await skillsWithScenarios(client)) {
    const run = await client.startRun({ ref });
    if (pin) await client.pinBaseline({ name: run.skill, run: run.id });
    const unread = (await client.listScenarios({ name: run.skill })).problems;
    problems.push(...unread.map((problem) => `${run.skill}: ${problem}`));
    runs.push(run);
  }

  const baselines = runs.flatMap(({ baseline }) => baseline ?? []);
  const changed = (kind: "regressions" | "fixes"): { before: CaseResult; after: CaseResult }[] =>
    baselines
      .flatMap((baseline) => baseline[kind])
      .map(({ before, after }) => ({ before: resultOf(before), after: resultOf(after) }));
  const hasBase = baselines.length > 0;
  return testReport({
    results: runs.flatMap(({ results }) => results.map(resultOf)),
    changes: hasBase ? { regressions: changed("regressions"), fixes: changed("fixes") } : undefined,
    overlaps: runs.length === 0 ? await overlapsOnServer(undefined) : undefined,
    problems,
  });
}

async function skillsWithScenarios(client: Client): Promise<string[]> {
  const { skills } = await client.listLifecycles();
  return skills.filter(({ scenarios }) => scenarios > 0).map(({ name }) => name);
}

/** Every case of a run that the server computed has its scenario, and passes or fails. */
function resultOf({ scenario, verdict, matchScore, wonInstead, why }: RunCase): CaseResult {
  return { scenario, verdict, score: matchScore, wonInstead, why } as CaseResult;
}
