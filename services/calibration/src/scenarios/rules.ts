import { isDeepStrictEqual } from "node:util";
import { limits, Problem, type Scenario, type ScenarioEvent } from "@skillplane/contracts";
import { batches } from "@skillplane/event-store";
import type { Decision } from "@skillplane/service-kit";

const EVENT_WEIGHT = {
  max: limits.eventBytes / 2,
  weigh: (scenario: Scenario): number => Buffer.byteLength(JSON.stringify(scenario)),
};

export function add(
  skill: string,
  present: readonly Scenario[],
  given: readonly Scenario[],
): Decision<ScenarioEvent> {
  const byId = new Map(present.map((scenario) => [scenario.id, scenario]));
  const changed = given.filter((scenario) => !isDeepStrictEqual(scenario, byId.get(scenario.id)));
  const total = byId.size + changed.filter(({ id }) => !byId.has(id)).length;
  if (total > Math.max(byId.size, limits.scenariosPerSkill)) {
    const detail = `A skill may have at most ${limits.scenariosPerSkill} scenarios, and "${skill}" would have ${total}.`;
    return new Problem("limit_exceeded", detail);
  }
  return Array.from(batches(changed, { weight: EVENT_WEIGHT }), (scenarios) => ({
    type: "ScenariosAdded",
    data: { skill, scenarios },
  }));
}

export function remove(
  skill: string,
  present: readonly Scenario[],
  id: string,
): Decision<ScenarioEvent> {
  if (present.some((scenario) => scenario.id === id)) {
    return [{ type: "ScenarioRemoved", data: { skill, id } }];
  }
  return new Problem("not_found", `"${skill}" has no scenario "${id}".`);
}
