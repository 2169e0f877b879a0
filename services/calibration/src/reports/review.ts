import { setImmediate } from "node:timers/promises";
import { type MessageReport, Problem, type SelectionScenario } from "@skillplane/contracts";
import { batches } from "@skillplane/event-store";
import type { Caller } from "@skillplane/service-kit";
import { scenarioOf } from "@skillplane/skill-format";
import { ownedSkill } from "../lookup.ts";
import type { Scenarios } from "../scenarios/scenarios.ts";
import type { Tenants } from "../tenants.ts";
import { ROWS_PER_READ, type WaitingReports } from "./waiting-reports.ts";

/** Accepts and dismisses reports. One that names a skill is for that skill's team to decide. */
export class Review {
  readonly #reports: WaitingReports;
  readonly #tenants: Tenants;
  readonly #scenarios: Scenarios;

  constructor(reports: WaitingReports, tenants: Tenants, scenarios: Scenarios) {
    this.#reports = reports;
    this.#tenants = tenants;
    this.#scenarios = scenarios;
  }

  /** Makes the reports scenarios of `skill`. If the caller may not accept one, none is accepted. */
  async accept(
    caller: Caller,
    reports: readonly MessageReport[],
    skill: string,
  ): Promise<SelectionScenario[]> {
    await this.#checkTeams(caller, reports);
    const scenarios = new Map<string, SelectionScenario>();
    for (const batch of batches(reports, { maxItems: ROWS_PER_READ })) {
      for (const { message, shouldSelect } of batch) {
        const given = { kind: "selection", message, shouldSelect, modelLabelled: false } as const;
        const { id } = scenarioOf(skill, given);
        scenarios.set(id, { ...given, id, skill, fromReport: true });
      }
      // An id is a digest of the message, and thousands of long ones would hold the event loop.
      await setImmediate();
    }
    await this.#scenarios.add(caller, [...scenarios.values()]);
    await this.#reports.discard(caller.tenant, idsOf(reports));
    return [...scenarios.values()];
  }

  async dismiss(caller: Caller, reports: readonly MessageReport[]): Promise<void> {
    await this.#checkTeams(caller, reports);
    await this.#reports.discard(caller.tenant, idsOf(reports));
  }

  async #checkTeams(caller: Caller, reports: readonly MessageReport[]): Promise<void> {
    const tenant = await this.#tenants.fresh(caller.tenant);
    for (const name of new Set(reports.flatMap(({ skill }) => skill ?? []))) {
      ownedSkill(tenant, caller, name);
    }
  }
}

export function idsOf(items: readonly { id: string }[]): string[] {
  return items.map(({ id }) => id);
}

/** The skill to accept a report or a group for: the one that is given, or else its own. */
export function skillToAcceptFor(
  { id, skill }: Pick<MessageReport, "id" | "skill">,
  given: string | undefined,
): string {
  const name = given ?? skill;
  if (name !== null) return name;
  const detail = `"${id}" has no skill. Say which should get it, with \`name\` or --skill, or dismiss it.`;
  throw new Problem("invalid_input", detail);
}
