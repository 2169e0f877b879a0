import { type Catalogue, type CatalogueEvent, gatedVersions } from "@skillplane/catalogue";
import {
  CURRENT,
  exactReference,
  type ImpactCheck,
  type ImpactEvent,
  type Recorded,
  type ScenarioEvent,
} from "@skillplane/contracts";
import { Burst } from "./burst.ts";

export interface Step {
  name: string;
  number: number;
  /** The number of the version that was `current` before it, unless the skill had none. */
  from?: number | undefined;
}

export interface CheckPlan {
  /** Versions that no gate stopped. They are compared with what they replaced. */
  released: Step[];
  /** Versions at the gate, each skill's oldest first. They are compared with `current`. */
  gated: Step[];
}

export interface RecordedCheck extends ImpactCheck {
  /** The blob of what it found. */
  details: string;
}

export interface Verdict {
  check: RecordedCheck;
  passed: boolean;
}

/** Which of a tenant's versions have been checked, and which are owed a check. */
export class CheckLedger {
  readonly burst = new Burst();
  readonly byId = new Map<string, RecordedCheck>();
  readonly #catalogue: Catalogue;
  readonly #scenarios: { lastEvent: string | null };
  readonly #unchecked = new Map<string, Step>();
  readonly #verdicts = new Map<string, Verdict & { state: string }>();

  constructor(catalogue: Catalogue, scenarios: { lastEvent: string | null }) {
    this.#catalogue = catalogue;
    this.#scenarios = scenarios;
  }

  /** Takes each event before the catalogue does. */
  notice(event: CatalogueEvent | Recorded<ScenarioEvent>): void {
    this.burst.extend(Date.now(), event.type === "SkillVersioned");
    if (event.type !== "SkillVersioned" || event.data.gated) return;
    const { name, number } = event.data;
    const current = this.#catalogue.skills.get(name)?.labels.get(CURRENT);
    this.#unchecked.set(name, { name, from: current, ...this.#unchecked.get(name), number });
  }

  record({ data, time }: Recorded<ImpactEvent>): void {
    const { id, catalogueEvent, scenarioEvent, details, versions } = data;
    // A large check comes as several events.
    const empty = { id, catalogueEvent, checkedAt: time, passed: 0, failed: 0, details };
    const check = this.byId.get(id) ?? empty;
    this.byId.set(id, check);
    const state = stateOf(catalogueEvent, scenarioEvent);

    for (const { name, number, passed } of versions) {
      check[passed ? "passed" : "failed"]++;
      const ref = exactReference(name, number);
      // A slow worker's check must not displace one of the present state.
      if (this.#verdicts.get(ref)?.state !== this.#state()) {
        this.#verdicts.set(ref, { check, passed, state });
      }
      const owed = this.#unchecked.get(name);
      if (owed?.number === number) this.#unchecked.delete(name);
      else if (owed && owed.number > number && !this.#isGated(name, number)) owed.from = number;
    }
    this.burst.restart(Date.now());
  }

  verdictOf(name: string, number: number): Verdict | undefined {
    return this.#verdicts.get(exactReference(name, number));
  }

  owes(name: string, number: number): boolean {
    return this.#unchecked.get(name)?.number === number;
  }

  /** Absent when nothing is owed. A check changes neither catalogue nor scenarios, so it ends. */
  plan(): CheckPlan | undefined {
    const { skills } = this.#catalogue;
    const released = [...this.#unchecked.values()].filter(
      ({ name }) => !skills.get(name)?.archived,
    );
    const gated = this.#waiting();
    const isOutdated = ({ name, number }: Step): boolean =>
      this.#verdicts.get(exactReference(name, number))?.state !== this.#state();
    return released.length > 0 || gated.some(isOutdated) ? { released, gated } : undefined;
  }

  /** A version that failed is given up once a newer one is out. */
  #waiting(): Step[] {
    return gatedVersions(this.#catalogue).flatMap(({ skill, version: { number } }) => {
      const hasFailed = this.verdictOf(skill.name, number)?.passed === false;
      const isGivenUp = hasFailed && skill.versions.slice(number).some(({ gated }) => !gated);
      return isGivenUp ? [] : { name: skill.name, number };
    });
  }

  #isGated(name: string, number: number): boolean {
    return this.#catalogue.skills.get(name)?.versions[number - 1]?.gated ?? false;
  }

  #state(): string {
    return stateOf(this.#catalogue.lastEvent?.id ?? null, this.#scenarios.lastEvent);
  }
}

function stateOf(catalogueEvent: string | null, scenarioEvent: string | null): string {
  return `${catalogueEvent} ${scenarioEvent}`;
}
