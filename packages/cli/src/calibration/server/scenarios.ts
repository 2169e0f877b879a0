import { allPages, type Client } from "@skillplane/client";
import type { CaseResult, RunCase, TestRun } from "@skillplane/contracts";
import { connect } from "../../connection/connect.ts";
import { warn } from "../../terminal/output.ts";
import type { OverlapList } from "../reports/overlaps.ts";
import { type TestReport, testReport } from "../reports/test-report.ts";

export interface Expectation {
  name: string;
  message: string;
  shouldSelect: boolean;
}

/** Tries the message, and then stores the scenario, so that a command that fails keeps nothing. */
export async function expectOnServer({
  name,
  ...written
}: Expectation): Promise<CaseResult & { scorer: string }> {
  const client = connect();
  const tried = await client.testSelection({ ref: name, message: written.message });
  const scenarios = [{ kind: "selection", ...written } as const];
  const [scenario] = (await client.addScenarios({ name, scenarios })).scenarios;
  if (!scenario) throw new Error("The server stored no scenario.");

  const { verdictOf } = await import("@skillplane/selector");
  const { ref, selected, reasons, ...result } = tried;
  return { scenario, verdict: verdictOf(written.shouldSelect, result.outcome), ...result };
}

export async function overlapsOnServer(name: string | undefined): Promise<OverlapList> {
  const client = connect();
  const pages = await allPages((cursor) => client.listOverlaps({ name, cursor, limit: 500 }));
  warn(...new Set(pages.flatMap(({ warnings }) => warnings)));
  return { overlaps: pages.flatMap(({ overlaps }) => overlaps), scorer: scorersOf(pages) };
}

/** Stores a run for each skill. Where baselines are pinned, they are the base. */
export async function testOnServer(refs: string[], pin: boolean): Promise<TestReport> {
  const client = connect();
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
  const ignored = runs.flatMap(({ skill, ignoredBaseline }) =>
    ignoredBaseline && !pin ? { skill, ...ignoredBaseline } : [],
  );
  return testReport({
    ...(runs.length > 0 ? { scorer: scorersOf(runs) } : await overlapsOnServer(undefined)),
    results: runs.flatMap(({ results }) => results.map(resultOf)),
    changes: hasBase ? { regressions: changed("regressions"), fixes: changed("fixes") } : undefined,
    ignoredBaselines: ignored.length > 0 ? ignored : undefined,
    problems,
  });
}

/** One id, unless replicas with different scorers answered. */
function scorersOf(replies: { scorer?: string }[]): string {
  return [...new Set(replies.map(({ scorer }) => scorer))].join(", ");
}

async function skillsWithScenarios(client: Client): Promise<string[]> {
  const { skills } = await client.listLifecycles();
  return skills.filter(({ scenarios }) => scenarios > 0).map(({ name }) => name);
}

/** Every case of a run that the server computed has its scenario, and passes or fails. */
function resultOf({ name, score, matchScore, ...result }: RunCase): CaseResult {
  return { ...result, score: matchScore } as CaseResult;
}
