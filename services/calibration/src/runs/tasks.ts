import type { Resolved } from "@skillplane/catalogue";
import {
  type CaseResult,
  type MessageVerdict,
  Problem,
  type RunKind,
  type Scenario,
} from "@skillplane/contracts";
import {
  messageTexts,
  runScenarios,
  scenariosForChange,
  scenarioTexts,
  verdictOn,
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
  const all = scenarios ?? (await scenariosFor(bench, resolved));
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

/** The same that the release gate judges the version by. */
async function scenariosFor({ scenarios }: Bench, tried: Resolved): Promise<Scenario[]> {
  return scenariosForChange(await scenarios.of([tried.skill]), await scenarios.ofVersions([tried]));
}
