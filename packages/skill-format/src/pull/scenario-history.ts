import type { Scenario, ScenarioChanges, ScenarioLabel } from "@skillplane/contracts";
import { hasSameLabel, scenarioOf } from "../scenarios/identity.ts";

/** What has ever been done to a skill's scenarios on the server, under any of its names. */
export class ScenarioHistory {
  readonly #names: readonly string[];
  readonly #labelsById = new Map<string, ScenarioLabel[]>();
  readonly #removed: ReadonlySet<string>;

  constructor({ names, added, removed }: ScenarioChanges) {
    this.#names = names;
    this.#removed = new Set(removed);
    for (const label of added) {
      this.#labelsById.set(label.id, [...(this.#labelsById.get(label.id) ?? []), label]);
    }
  }

  /** With any label. */
  wasAdded(scenario: Scenario): boolean {
    return this.#idsOf(scenario).some((id) => this.#labelsById.has(id));
  }

  hadLabel(scenario: Scenario): boolean {
    const labels = this.#idsOf(scenario).flatMap((id) => this.#labelsById.get(id) ?? []);
    return labels.some((label) => hasSameLabel(label, scenario));
  }

  wasRemoved(scenario: Scenario): boolean {
    return this.#idsOf(scenario).some((id) => this.#removed.has(id));
  }

  #idsOf(scenario: Scenario): string[] {
    return this.#names.map((name) => scenarioOf(name, scenario).id);
  }
}
