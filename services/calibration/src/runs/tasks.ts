import {
  type CaseResult,
  type MessageVerdict,
  Problem,
  type RunKind,
  type Scenario,
} from "@skillplane/contracts";
import { type PlanSource, planSelection, runScenarios } from "@skillplane/selector";
import type { Bench } from "../lab/bench.ts";
import { versionOf } from "../lookup.ts";

export async function testSelection(
  bench: Bench,
  { ref, message }: { ref: string; message: string },
): Promise<MessageVerdict & { ref: string }> {
  const skill = await bench.load(versionOf(bench, ref));
  return { ref: skill.ref, ...verdictOn(bench.source([skill]), skill.name, message) };
}

export function verdictOn(source: PlanSource, name: string, message: string): MessageVerdict {
  const { plan } = planSelection(source, { message, explain: [name] });
  const { selected = false, score = 0, why = "", reasons = [] } = plan.explained?.[0] ?? {};
  return {
    selected,
    score,
    why,
    reasons,
    wonInstead: selected ? undefined : plan.selected[0]?.name,
  };
}

interface RunRequest {
  ref: string;
  kind: RunKind;
  /** The skill's own, unless given. */
  scenarios: Scenario[] | undefined;
}

export async function runVersion(
  bench: Bench,
  { ref, kind, scenarios }: RunRequest,
): Promise<{ results: CaseResult[]; catalogueEvent: string | null }> {
  const resolved = versionOf(bench, ref);
  const all = scenarios ?? (await bench.scenarios.of([resolved.skill]));
  const wanted = all.filter((scenario) => kind === "scenario" || scenario.kind === kind);
  if (wanted.length === 0) {
    const what = kind === "scenario" ? "scenarios" : `${kind} scenarios`;
    throw new Problem("invalid_input", `${ref} has no ${what} to run. Add some first.`);
  }
  const source = bench.source([await bench.load(resolved)]);
  return { results: runScenarios(source, wanted), catalogueEvent: bench.catalogueEvent };
}
