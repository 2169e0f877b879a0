import type { CaseResult, Triggers } from "@skillplane/contracts";
import type { LoadedSkill } from "../planning/types.ts";
import { passes, runScenarios } from "../scenarios/run.ts";
import type { Evidence } from "./evidence.ts";

export function optimise(
  { targets, sourceWith }: Evidence,
  seen: readonly CaseResult[],
): { skill: LoadedSkill; triggers: Triggers }[] {
  const tuned = new Map(targets.map((skill) => [skill.name, structuredClone(skill.triggers)]));
  const add = (name: string, list: "examples" | "counterExamples", message: string): void => {
    const messages = tuned.get(name)?.[list];
    if (messages && !messages.includes(message)) messages.push(message);
  };
  const learn = (results: readonly CaseResult[]): void => {
    for (const result of results) {
      const { scenario, wonInstead = "" } = result;
      if (scenario.kind !== "selection") continue;
      if (scenario.shouldSelect) add(scenario.skill, "examples", scenario.message);
      if (passes(result)) continue;
      add(scenario.shouldSelect ? wonInstead : scenario.skill, "counterExamples", scenario.message);
    }
  };
  const current = (): { skill: LoadedSkill; triggers: Triggers }[] =>
    targets.map((skill) => ({
      skill,
      triggers: structuredClone(tuned.get(skill.name) ?? skill.triggers),
    }));
  learn(seen);
  const source = sourceWith(current().map(({ skill, triggers }) => ({ ...skill, triggers })));
  learn(
    runScenarios(
      source,
      seen.map(({ scenario }) => scenario),
    ),
  );
  return current();
}
