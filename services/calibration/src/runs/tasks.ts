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
import { versionOf } from "../lookup.ts";
import type { WorkingCopy } from "../worker/working-copy.ts";

export async function testSelection(
  copy: WorkingCopy,
  { ref, message }: { ref: string; message: string },
): Promise<MessageVerdict & { ref: string; scorer: string }> {
  const skill = await copy.load(versionOf(copy, ref));
  await copy.encode({ versions: [skill], transient: messageTexts({ message }) });
  const verdict = verdictOn(copy.source([skill]), skill.name, message);
  return { ref: skill.ref, ...verdict, scorer: copy.scorer };
}

interface RunRequest {
  ref: string;
  kind: RunKind;
  /** The skill's own, unless given. */
  scenarios: Scenario[] | undefined;
}

export async function runVersion(
  copy: WorkingCopy,
  { ref, kind, scenarios }: RunRequest,
): Promise<{ results: CaseResult[]; catalogueEvent: string | null; scorer: string }> {
  const resolved = versionOf(copy, ref);
  const all = scenarios ?? (await scenariosFor(copy, resolved));
  const wanted = all.filter((scenario) => kind === "scenario" || scenario.kind === kind);
  if (wanted.length === 0) {
    const what = kind === "scenario" ? "scenarios" : `${kind} scenarios`;
    throw new Problem("invalid_input", `${ref} has no ${what} to run. Add some first.`);
  }
  const skill = await copy.load(resolved);
  const messages = scenarioTexts(wanted);
  if (messages.length > 0) {
    const cases = scenarios ? { transient: messages } : { scenarios: wanted };
    await copy.encode({ versions: [skill], ...cases });
  }
  const { catalogueEvent, scorer } = copy;
  return { results: runScenarios(copy.source([skill]), wanted), catalogueEvent, scorer };
}

/** The scenarios that the release gate would judge this version by. */
async function scenariosFor({ scenarios }: WorkingCopy, tried: Resolved): Promise<Scenario[]> {
  return scenariosForChange(await scenarios.of([tried.skill]), await scenarios.ofVersions([tried]));
}
