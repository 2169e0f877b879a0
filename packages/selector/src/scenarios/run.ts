import {
  type CaseResult,
  catchRefusal,
  type ExplainedSkill,
  type MessageVerdict,
  Problem,
  type Scenario,
  type ScenarioResult,
  type SelectionOutcome,
  type SelectionScenario,
} from "@skillplane/contracts";
import { messageTexts } from "../meaning/texts.ts";
import { planSelection } from "../planning/plan.ts";
import type { PlanSource } from "../planning/types.ts";
import { render } from "../prompt/render.ts";
import { withoutOwnExample } from "./own-example.ts";

/** Runs each scenario against the whole source, as a selection with the server's defaults. */
export function runScenarios(source: PlanSource, scenarios: readonly Scenario[]): CaseResult[] {
  return scenarios.map((scenario) => runScenario(source, scenario));
}

/**
 * A scenario that has become an example passes whatever else changes. So it is run a second time
 * without that example, which shows how messages like it fare.
 */
export function runScenario(source: PlanSource, scenario: Scenario): CaseResult {
  const result = runAsServed(source, scenario);
  const withoutExample = runWithoutExample(source, scenario);
  if (!withoutExample) return result;
  const isSaved = passes(result) && !passes(withoutExample);
  return { ...result, withoutExample, ...(isSaved ? { savedByExample: true } : {}) };
}

/** Only the first of `runScenario`'s two runs, which is several times quicker than both. */
export function runAsServed(source: PlanSource, scenario: Scenario): CaseResult {
  return scenario.kind === "selection"
    ? { scenario, ...runSelection(source, scenario) }
    : runRender(source, scenario);
}

/** Only the second of `runScenario`'s runs. Undefined if no example equals the scenario's message. */
export function runWithoutExample(
  source: PlanSource,
  scenario: Scenario,
): ScenarioResult | undefined {
  const skill = source.view.get(scenario.skill);
  if (!skill || scenario.kind !== "selection") return undefined;
  const bare = withoutOwnExample(skill, scenario);
  return bare && source.view.withSubstitute(bare, () => runSelection(source, scenario));
}

export function passes({ verdict }: ScenarioResult): boolean {
  return verdict === "pass";
}

/** The texts whose vectors these scenarios need: to be run, and to become triggers. */
export function scenarioTexts(scenarios: readonly Scenario[]): string[] {
  return scenarios.flatMap((scenario) =>
    scenario.kind === "selection" ? messageTexts({ message: scenario.message }) : [],
  );
}

/** Being offered always passes. Only missing a wanted skill, or loading an unwanted one, fails. */
export function verdictOf(shouldSelect: boolean, outcome: SelectionOutcome): CaseResult["verdict"] {
  return outcome === (shouldSelect ? "missed" : "loaded") ? "fail" : "pass";
}

/** How a skill fares for one message, in a selection with the server's defaults. */
export function verdictOn(source: PlanSource, name: string, message: string): MessageVerdict {
  return tryMessage(source, name, message).verdict;
}

function runSelection(source: PlanSource, scenario: SelectionScenario): ScenarioResult {
  const { verdict, rivals } = tryMessage(source, scenario.skill, scenario.message);
  const { selected, reasons, ...details } = verdict;
  return {
    verdict: verdictOf(scenario.shouldSelect, verdict.outcome),
    ...details,
    rivals,
  };
}

function tryMessage(
  source: PlanSource,
  name: string,
  message: string,
): { verdict: MessageVerdict; rivals: string[] } {
  const { plan, ranked } = planSelection(source, { message, explain: [name] });
  const [{ name: _, ...explained }] = plan.explained as [ExplainedSkill];
  const skill = source.view.get(name);
  const threshold = skill?.implicit === false ? null : skill?.triggers.threshold;
  const leader = ranked[0]?.name === name ? undefined : ranked[0];
  const wonInstead = explained.selected ? undefined : plan.selected[0]?.name;
  const others = plan.selected.filter((other) => other.via === "scored" && other.name !== name);
  return {
    verdict: { ...explained, threshold, leader, wonInstead },
    rivals: others.map((other) => other.name),
  };
}

function runRender(
  source: PlanSource,
  scenario: Extract<Scenario, { kind: "render" }>,
): CaseResult {
  const fail = (why: string): CaseResult => ({ scenario, verdict: "fail", why });
  const skill = source.view.get(scenario.skill);
  if (!skill) return fail(`There is no skill named "${scenario.skill}".`);
  const rendered = catchRefusal(() => render(skill.content, scenario.variables));
  if (rendered instanceof Problem) return fail(rendered.message);
  const { content, unknown } = rendered;
  if (content.includes(scenario.expected)) {
    return { scenario, verdict: "pass", why: "the content has the expected text" };
  }
  const unfilled = unknown.length > 0 ? `, and no value was given for ${unknown.join(", ")}` : "";
  return fail(`the content lacks the expected text${unfilled}`);
}
