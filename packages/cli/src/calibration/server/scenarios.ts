import { allPages } from "@skillplane/client";
import type { CaseResult, RunCase, TestRun } from "@skillplane/contracts";
import { connect } from "../../connection/connect.ts";
import { warn } from "../../terminal/output.ts";
import type { OverlapList } from "../reports/overlaps.ts";
import { type TestReport, testReport } from "../reports/test-report.ts";

export interface ExpectRequest {
  name: string;
  message: string;
  shouldSelect: boolean;
}

/** Tries the message, and then stores the scenario, so that a command that fails keeps nothing. */
export async function expectOnServer({
  name,
  ...written
}: ExpectRequest): Promise<CaseResult & { scorer: string }> {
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

/**
 * Stores a run for each skill. Where baselines are pinned, they are the base, unless a file of
 * scenarios is given, which no baseline has run.
 */
export async function testOnServer(
  refs: string[],
  { pin, scenarios: path }: { pin?: boolean; scenarios?: string },
): Promise<TestReport> {
  const client = connect();
  const { skills } = refs.length > 0 && !path ? { skills: [] } : await client.listLifecycles();
  const tested = skills.filter(({ scenarios }) => scenarios > 0).map(({ name }) => name);
  const runs: TestRun[] = [];
  const refsByName = new Map<string, string>();
  const unread = new Map(refs.length > 0 ? [] : skills.map((one) => [one.name, one.problems]));
  for (const ref of refs.length > 0 ? refs : tested) {
    const run = await client.startRun({ ref });
    if (pin) await client.pinBaseline({ name: run.skill, run: run.id });
    if (!unread.has(run.skill)) {
      unread.set(run.skill, (await client.listScenarios({ name: run.skill })).problems);
    }
    refsByName.set(run.skill, ref);
    runs.push(run);
  }
  const problems = [...unread].flatMap(([name, own = []]) => own.map((one) => `${name}: ${one}`));
  if (!path) return reportOf(runs, problems, pin);

  const { runGivenFile } = await import("./given-runs.ts");
  const catalogue = skills.map(({ name }) => name);
  runs.push(
    ...(await runGivenFile(client, path, catalogue, refs.length > 0 ? refsByName : undefined)),
  );
  const results = runs.flatMap((run) => run.results.map(resultOf));
  const byId = new Map(results.map((result) => [result.scenario.id, result]));
  return testReport({ scorer: scorersOf(runs), results: [...byId.values()], problems });
}

async function reportOf(runs: TestRun[], problems: string[], pin?: boolean): Promise<TestReport> {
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

/** Every case of a run that the server computed has its scenario, and passes or fails. */
function resultOf({ name, score, matchScore, ...result }: RunCase): CaseResult {
  return { ...result, score: matchScore } as CaseResult;
}
