import { isScenarioEvent, type Recorded, type ScenarioEvent } from "@skillplane/contracts";
import type { CatalogueEvent } from "./catalogue.ts";

/** The last events that an impact check took into account. Null means that there was none. */
export interface CheckBasis {
  id: string;
  catalogueEvent: string | null;
  scenarioEvent: string | null;
  scorer?: string | undefined;
}

/** The ids of a run of catalogue events, none of which changes an impact check's result. */
type EquivalentEvents = Set<string | null>;

/**
 * Says whether a tenant's impact checks are still valid. The registry releases only on a valid
 * one, and calibration repeats any other, so no version waits for a check that will not come.
 */
export class CheckValidity {
  readonly #scorer: string | undefined;
  #scenarioEvent: string | null = null;
  #equivalent: EquivalentEvents = new Set([null]);
  /** While one check's versions are being released: that check, and `#equivalent` from before. */
  #beforeReleases: { check: string; equivalent: EquivalentEvents } | undefined;

  /** The registry passes no scorer, and then accepts a check by any. */
  constructor(scorer?: string) {
    this.#scorer = scorer;
  }

  observe(event: CatalogueEvent | Recorded<ScenarioEvent>): void {
    if (isScenarioEvent(event)) {
      this.#scenarioEvent = event.id;
      return;
    }
    if (canChangeOutcome(event)) {
      const check = "check" in event.data ? event.data.check : undefined;
      if (check !== this.#beforeReleases?.check) {
        this.#beforeReleases =
          check === undefined ? undefined : { check, equivalent: this.#equivalent };
      }
      this.#equivalent = new Set();
    }
    this.#equivalent.add(event.id);
  }

  /**
   * A pass stays valid while that same check's versions are being released, since they were checked
   * together. A failure does not, and is checked again.
   */
  isValid(check: CheckBasis, { passed }: { passed: boolean }): boolean {
    const { id, catalogueEvent, scenarioEvent, scorer } = check;
    if (this.#scorer !== undefined && scorer !== this.#scorer) return false;
    if (scenarioEvent !== this.#scenarioEvent) return false;
    if (this.#equivalent.has(catalogueEvent)) return true;
    const before = this.#beforeReleases;
    return passed && before?.check === id && before.equivalent.has(catalogueEvent);
  }
}

/** Lists the events that are harmless, so that a new type of event invalidates checks by default. */
function canChangeOutcome(event: CatalogueEvent): boolean {
  switch (event.type) {
    case "SkillRegistered":
    case "SkillDetailsChanged":
    case "SkillTeamAssigned":
    case "SkillApprovalRequested":
    case "SkillTriggersPulled":
    case "SkillArchivalScheduled":
    case "SkillArchivalCancelled":
    case "SkillBound":
    case "SkillUnbound":
    case "AgentVersioned":
      return false;
    case "SkillVersioned":
      return !event.data.gated;
    default:
      return true;
  }
}
