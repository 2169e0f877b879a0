import type { Scenario } from "@skillplane/contracts";
import { type LoadedSkill, localSource, planSelection } from "@skillplane/selector";
import { distinctScenarios } from "@skillplane/skill-format";
import { scoringForVerdicts } from "../../encoder/scoring.ts";
import { warn } from "../../terminal/output.ts";
import { asNegative, NO_TESTS, readGivenScenarios, type SharedTests } from "../given-scenarios.ts";
import type { Repository } from "./repository.ts";

/** A repository's scenarios with those of a given file, whose rows that name no skill are `skill`'s. */
export async function suiteOf(
  repository: Repository,
  path: string | undefined,
  skill: string | undefined,
): Promise<Scenario[]> {
  warn(...repository.notices);
  const given = path ? await readGivenScenarios(path, repository.names, skill) : NO_TESTS;
  const noSkill = [...repository.noSkill, ...given.noSkill];
  const scenarios = distinctScenarios([...repository.scenarios, ...given.scenarios]);
  const ids = new Set(scenarios.map(({ id }) => id));
  const nearest = distinctScenarios(await againstNearest(repository.skills, noSkill));
  return [...scenarios, ...nearest.filter(({ id }) => !ids.has(id))];
}

/** Tests each no-skill message only on its top-ranked skill: if that does not load, none does. */
async function againstNearest(
  skills: readonly LoadedSkill[],
  messages: SharedTests["noSkill"],
): Promise<Scenario[]> {
  if (messages.length === 0) return [];
  const { vectors } = await scoringForVerdicts(
    skills,
    messages.map((one) => asNegative("", one)),
  );
  const source = localSource(skills, vectors);
  return messages.flatMap((one) => {
    const { plan, ranked } = planSelection(source, { message: one.message });
    const isWrong = ({ name }: { name: string }): boolean => !one.fair.includes(name);
    const nearest = plan.selected.find(isWrong) ?? ranked.find(isWrong) ?? skills.find(isWrong);
    return nearest ? asNegative(nearest.name, one) : [];
  });
}
