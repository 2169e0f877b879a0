import {
  isFromReport,
  type Scenario,
  type ScenarioEvent,
  type SkillEvent,
} from "@skillplane/contracts";
import { scenarioOf } from "@skillplane/skill-format";

interface SkillEdits {
  /** Additions by id. Null marks a removed scenario. */
  byId: Map<string, Scenario | null>;
  /** An id depends on the skill's name, so a removal before a rename has an id under one of these. */
  formerNames: string[];
  /** The skill that is to replace this one. Until then it gets this one's edits too. */
  successor?: string | undefined;
}

/** What operators have added to each skill's packaged scenarios, and removed from them. */
export class ScenarioEdits {
  readonly #bySkill = new Map<string, SkillEdits>();

  /** The skills that have each scenario from a report: more than one after a rename. */
  readonly #holdersById = new Map<string, Set<string>>();

  get isEmpty(): boolean {
    return [...this.#bySkill.values()].every(({ byId }) => byId.size === 0);
  }

  all(): Scenario[] {
    const edited = [...this.#bySkill.values()].flatMap(({ byId }) => [...byId.values()]);
    return edited.filter((scenario) => scenario !== null);
  }

  apply(event: ScenarioEvent): void {
    const { skill } = event.data;
    if (event.type === "ScenarioRemoved") this.#remove(skill, event.data.id);
    else for (const scenario of event.data.scenarios) this.#add(scenario);
  }

  /** Follows renames. It must get the skills' events and the scenarios' in the order of the log. */
  observe(event: SkillEvent): void {
    if (event.type === "SkillRenamed") {
      this.#carryOver(event.data.from.name, event.data.name);
    } else if (event.type === "SkillArchived" || event.type === "SkillArchivalCancelled") {
      const edits = this.#bySkill.get(event.data.name);
      if (edits) edits.successor = undefined;
    }
  }

  /** The scenarios that a skill has if its files hold these. */
  applyTo(name: string, packaged: readonly Scenario[]): Scenario[] {
    const { byId: edits, formerNames } = this.#bySkill.get(name) ?? noEdits();
    const kept = packaged.filter((scenario) =>
      formerNames.every((former) => edits.get(scenarioOf(former, scenario).id) !== null),
    );
    const byId = new Map([...kept.map((scenario) => [scenario.id, scenario] as const), ...edits]);
    return [...byId.values()].filter((scenario) => scenario !== null);
  }

  #add(scenario: Scenario): void {
    const { byId, successor } = this.#of(scenario.skill);
    byId.set(scenario.id, scenario);
    if (isFromReport(scenario)) {
      const holders = this.#holdersById.get(scenario.id) ?? new Set();
      this.#holdersById.set(scenario.id, holders.add(scenario.skill));
    }
    if (successor !== undefined) this.#add(movedTo(successor, scenario));
  }

  #remove(name: string, id: string): void {
    const { byId, successor } = this.#of(name);
    const added = byId.get(id);
    byId.set(id, null);
    // A removal erases a reported message, so no other name may go on showing it.
    for (const holder of this.#holdersById.get(id) ?? []) this.#of(holder).byId.set(id, null);
    this.#holdersById.delete(id);
    if (successor !== undefined) this.#remove(successor, added ? movedTo(successor, added).id : id);
  }

  #carryOver(former: string, name: string): void {
    const [from, to] = [this.#of(former), this.#of(name)];
    // When a skill is renamed back, the edits under its last name supersede those under the old one.
    if (from.formerNames.includes(name)) to.byId.clear();
    to.formerNames = [...new Set([...to.formerNames, ...from.formerNames, former])];
    to.successor = undefined;
    from.successor = name;
    for (const [id, scenario] of from.byId) if (scenario === null) to.byId.set(id, null);
    for (const scenario of from.byId.values()) if (scenario) this.#add(movedTo(name, scenario));
  }

  #of(name: string): SkillEdits {
    const edits = this.#bySkill.get(name) ?? noEdits();
    this.#bySkill.set(name, edits);
    return edits;
  }
}

function noEdits(): SkillEdits {
  return { byId: new Map(), formerNames: [] };
}

/** One from a report keeps its id, since that is the key of the one row that holds its message. */
export function movedTo(skill: string, scenario: Scenario): Scenario {
  return isFromReport(scenario) ? { ...scenario, skill } : scenarioOf(skill, scenario);
}
