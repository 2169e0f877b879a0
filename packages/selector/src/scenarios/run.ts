import {
  type CaseResult,
  isProblem,
  type Scenario,
  type SelectionOutcome,
  type SelectionScenario,
} from "@skillplane/contracts";
import { messageTexts } from "../meaning/texts.ts";
import { planSelection } from "../planning/plan.ts";
import type { PlanSource } from "../planning/types.ts";
import { render } from "../prompt/render.ts";

/** Runs each scenario against the whole source, as a selection with the server's defaults. */
export function runScenarios(source: PlanSource, scenarios: readonly Scenario[]): CaseResult[] {
  return scenarios.map((scenario) => runScenario(source, scenario));
}

export function runScenario(source: PlanSource, scenario: Scenario): CaseResult {
  return scenario.kind === "selection"
    ? runSelection(source, scenario)
    : runRender(source, scenario);
}

export function passes({ verdict }: CaseResult): boolean {
  return verdict === "pass";
}

/** The texts whose vectors these scenarios need: to be run, and to become triggers. */
export function scenarioTexts(scenarios: readonly Scenario[]): string[] {
  return scenarios.flatMap((scenario) =>
    scenario.kind === "selection" ? messageTexts({ message: scenario.message }) : [],
  );
}

/** A skill that should be selected may be loaded or offered. One that should not may be offered. */
export function verdictOf(shouldSelect: boolean, outcome: SelectionOutcome): CaseResult["verdict"] {
  return outcome === (shouldSelect ? "missed" : "loaded") ? "fail" : "pass";
}

function runSelection(source: PlanSource, scenario: SelectionScenario): CaseResult {
  const { skill, message, shouldSelect } = scenario;
  const { plan, ranked } = planSelection(source, { message, explain: [skill] });
  const { outcome = "missed", score = 0, confidence = 0, why = "" } = plan.explained?.[0] ?? {};
  const wonInstead = outcome === "loaded" ? undefined : plan.selected[0]?.name;
  const leader = ranked[0]?.name === skill ? undefined : ranked[0];
  const rivals = plan.selected
    .filter((other) => other.via === "scored" && other.name !== skill)
    .map((other) => other.name);
  return {
    scenario,
    verdict: verdictOf(shouldSelect, outcome),
    outcome,
    score,
    confidence,
    ...(leader ? { leader } : {}),
    ...(wonInstead ? { wonInstead } : {}),
    rivals,
    why,
  };
}

function runRender(
  source: PlanSource,
  scenario: Extract<Scenario, { kind: "render" }>,
): CaseResult {
  const fail = (why: string): CaseResult => ({ scenario, verdict: "fail", why });
  const skill = source.view.get(scenario.skill);
  if (!skill) return fail(`There is no skill named "${scenario.skill}".`);
  try {
    const { content, unknown } = render(skill.content, scenario.variables);
    if (content.includes(scenario.expected)) {
      return { scenario, verdict: "pass", why: "the content has the expected text" };
    }
    const unfilled = unknown.length > 0 ? `, and no value was given for ${unknown.join(", ")}` : "";
    return fail(`the content lacks the expected text${unfilled}`);
  } catch (error) {
    if (!isProblem(error)) throw error;
    return fail(error.message);
  }
}
