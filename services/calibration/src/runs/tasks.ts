import {
  type CaseResult,
  type MessageVerdict,
  Problem,
  type RunKind,
  type Scenario,
} from "@skillplane/contracts";
import {
  messageTexts,
  type PlanSource,
  planSelection,
  runScenarios,
  scenarioTexts,
} from "@skillplane/selector";
import type { Bench } from "../lab/bench.ts";
import { versionOf } from "../lookup.ts";

export async function testSelection(
  bench: Bench,
  { ref, message }: { ref: string; message: string },
): Promise<MessageVerdict & { ref: string; scorer: string }> {
  const skill = await bench.load(versionOf(bench, ref));
  await bench.encode({ versions: [skill], tried: messageTexts({ message }) });
  const verdict = verdictOn(bench.source([skill]), skill.name, message);
  return { ref: skill.ref, ...verdict, scorer: bench.scorer };
}

export function verdictOn(source: PlanSource, name: string, message: string): MessageVerdict {
  const { plan, ranked } = planSelection(source, { message, explain: [name] });
  const [explained] = plan.explained ?? [];
  if (!explained) throw new Error("The plan does not explain the skill that it was asked to.");
  const { name: _, ...verdict } = explained;
  return {
    ...verdict,
    leader: ranked[0]?.name === name ? undefined : ranked[0],
    wonInstead: explained.selected ? undefined : plan.selected[0]?.name,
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
): Promise<{ results: CaseResult[]; catalogueEvent: string | null; scorer: string }> {
  const resolved = versionOf(bench, ref);
  const all = scenarios ?? (await bench.scenarios.of([resolved.skill]));
  const wanted = all.filter((scenario) => kind === "scenario" || scenario.kind === kind);
  if (wanted.length === 0) {
    const what = kind === "scenario" ? "scenarios" : `${kind} scenarios`;
    throw new Problem("invalid_input", `${ref} has no ${what} to run. Add some first.`);
  }
  const skill = await bench.load(resolved);
  const messages = scenarioTexts(wanted);
  if (messages.length > 0) {
    const cases = scenarios ? { tried: messages } : { scenarios: wanted };
    await bench.encode({ versions: [skill], ...cases });
  }
  const { catalogueEvent, scorer } = bench;
  return { results: runScenarios(bench.source([skill]), wanted), catalogueEvent, scorer };
}
