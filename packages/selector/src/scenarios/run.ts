import {
  type CaseResult,
  isProblem,
  type Scenario,
  type SelectionScenario,
} from "@skillplane/contracts";
import { choose } from "../planning/choose.ts";
import { DEFAULT_REQUEST } from "../planning/local.ts";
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

function runSelection(source: PlanSource, scenario: SelectionScenario): CaseResult {
  const { skill, message, shouldSelect } = scenario;
  const { chosen, explained } = choose(source, { ...DEFAULT_REQUEST, message, explain: [skill] });
  const { selected = false, score = 0, why = "" } = explained?.[0] ?? {};
  const wonInstead = selected ? undefined : chosen[0]?.skill.name;
  const verdict = selected === shouldSelect ? "pass" : "fail";
  const rivals = chosen
    .filter((other) => other.via === "scored" && other.skill.name !== skill)
    .map((other) => other.skill.name);
  return { scenario, verdict, score, ...(wonInstead ? { wonInstead } : {}), rivals, why };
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
