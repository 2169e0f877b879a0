import { isDeepStrictEqual } from "node:util";
import {
  formatBytes,
  isFromReport,
  limits,
  Problem,
  type Scenario,
  type ScenarioEvent,
} from "@skillplane/contracts";
import { batches } from "@skillplane/event-store";
import type { Decision } from "@skillplane/service-kit";
import { withheld } from "../reports/withheld.ts";

const EVENT_WEIGHT = {
  max: limits.eventBytes / 2,
  weigh: (scenario: Scenario): number => Buffer.byteLength(JSON.stringify(scenario)),
};

/** `reported` are the skill's scenarios from reports, with the messages that `present` withholds. */
export function add(
  skill: string,
  present: readonly Scenario[],
  given: readonly Scenario[],
  reported: readonly Scenario[] = [],
): Decision<ScenarioEvent> {
  const byId = new Map(present.map((scenario) => [scenario.id, scenario]));
  const changed = given.flatMap((scenario) => toRecord(scenario, byId.get(scenario.id)) ?? []);
  const total = byId.size + changed.filter(({ id }) => !byId.has(id)).length;
  if (total > Math.max(byId.size, limits.scenariosPerSkill)) {
    const detail = `A skill may have at most ${limits.scenariosPerSkill} scenarios, and "${skill}" would have ${total}.`;
    return new Problem("limit_exceeded", detail);
  }
  const sizes = new Map([...present, ...reported].map((one) => [one.id, bytesOf(one)]));
  const totalBytes = (): number => [...sizes.values()].reduce((sum, size) => sum + size, 0);
  const before = totalBytes();
  for (const one of given) sizes.set(one.id, bytesOf(one));
  const after = totalBytes();
  if (after > Math.max(before, limits.scenarioBytesPerSkill)) {
    const detail = `A skill's scenarios may come to ${formatBytes(limits.scenarioBytesPerSkill)}, and those of "${skill}" would come to ${formatBytes(after)}. Shorten or remove some.`;
    return new Problem("limit_exceeded", detail);
  }
  return Array.from(batches(changed, { weight: EVENT_WEIGHT }), (scenarios) => ({
    type: "ScenariosAdded",
    data: { skill, scenarios },
  }));
}

/** The label is left out, so that a skill that is at its limit can still be relabelled. */
function bytesOf(one: Scenario): number {
  const content = one.kind === "selection" ? one.message : [one.variables, one.expected];
  return Buffer.byteLength(JSON.stringify(content));
}

/** What to put in the event, or undefined if unchanged. A report's message is always withheld. */
function toRecord(given: Scenario, present: Scenario | undefined): Scenario | undefined {
  // The log withholds a report's message, so it cannot be compared, and counts as changed.
  if (isFromReport(given)) return withheld(given);
  const recorded = given.kind === "selection" && isFromReport(present) ? withheld(given) : given;
  return isDeepStrictEqual(recorded, present) ? undefined : recorded;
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
