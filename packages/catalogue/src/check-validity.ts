import { isScenarioEvent, type Recorded, type ScenarioEvent } from "@skillplane/contracts";
import type { CatalogueEvent } from "./catalogue.ts";

/** What an impact check says that it saw. Null stands for no event yet. */
export interface CheckBasis {
  id: string;
  catalogueEvent: string | null;
  scenarioEvent: string | null;
  scorer?: string | undefined;
}

/** The ids of catalogue events between which no check's outcome could change. */
type Span = Set<string | null>;

/**
 * Says whether a tenant's impact checks are still valid. The registry releases only on a valid
 * one, and calibration repeats any other, so no version waits for a check that will not come.
 */
export class CheckValidity {
  readonly #scorer: string | undefined;
  #scenarioEvent: string | null = null;
  #span: Span = new Set([null]);
  /** The span before a run of changes that were all one check's releases. */
  #beforeReleases: { check: string; span: Span } | undefined;

  /** A service that scores nothing gives no scorer, and takes that of each check. */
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
        this.#beforeReleases = check === undefined ? undefined : { check, span: this.#span };
      }
      this.#span = new Set();
    }
    this.#span.add(event.id);
  }

  /** A pass outlives its check's own releases, since they passed as a set. A failure does not. */
  isValid(check: CheckBasis, { passed }: { passed: boolean }): boolean {
    const { id, catalogueEvent, scenarioEvent, scorer } = check;
    if (this.#scorer !== undefined && scorer !== this.#scorer) return false;
    if (scenarioEvent !== this.#scenarioEvent) return false;
    if (this.#span.has(catalogueEvent)) return true;
    const before = this.#beforeReleases;
    return passed && before?.check === id && before.span.has(catalogueEvent);
  }
}

/** It lists the harmless events, so that a new kind voids checks until someone says otherwise. */
function canChangeOutcome(event: CatalogueEvent): boolean {
  switch (event.type) {
    case "SkillRegistered":
    case "SkillDetailsChanged":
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
