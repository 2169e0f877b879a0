import { CATALOGUE_CATEGORIES, Catalogue, type CatalogueEvent } from "@skillplane/catalogue";
import {
  IMPACT_CATEGORY,
  type ImpactEvent,
  isScenarioEvent,
  POLICY_CATEGORY,
  type PolicyEvent,
  type Recorded,
  SCENARIOS_CATEGORY,
  type ScenarioEvent,
} from "@skillplane/contracts";
import type { Follower } from "@skillplane/event-store";
import { CATCH_UP_MS, type Platform, within } from "@skillplane/service-kit";
import { scorerOn } from "./encoding.ts";
import { CheckTracker } from "./impact/check-tracker.ts";
import { NewSkills } from "./jobs/drafting/new-skills.ts";
import { offload } from "./offload/offload.ts";
import { ReportTexts } from "./reports/texts.ts";
import { ScenarioSet } from "./scenarios/scenario-set.ts";

type TenantEvent = CatalogueEvent | Recorded<ScenarioEvent | ImpactEvent | PolicyEvent>;

export interface TenantState {
  catalogue: Catalogue;
  scenarios: ScenarioSet;
  checks: CheckTracker;
  newSkills: NewSkills;
}

/** Each tenant's state on the main thread, folded from the log. Scoring is left to workers. */
export class Tenants {
  readonly #platform: Platform;
  readonly #byName = new Map<string, TenantState>();
  readonly #purgeListeners: ((tenant: string) => void)[] = [];
  readonly follower: Follower;

  constructor(platform: Platform) {
    this.#platform = platform;
    this.follower = platform.events.follow<TenantEvent>({
      name: "calibration.catalogue",
      categories: [...CATALOGUE_CATEGORIES, SCENARIOS_CATEGORY, IMPACT_CATEGORY, POLICY_CATEGORY],
      apply: (page) => {
        for (const event of page) this.#apply(event);
      },
    });
  }

  onPurge(listener: (tenant: string) => void): void {
    this.#purgeListeners.push(listener);
  }

  all(): [string, TenantState][] {
    return [...this.#byName];
  }

  of(name: string): TenantState {
    const known = this.#byName.get(name);
    if (known) return known;
    const catalogue = new Catalogue();
    const { db, blobs } = this.#platform.store;
    const scenarios = new ScenarioSet(
      name,
      catalogue.skills,
      blobs,
      (ids) => new ReportTexts(db, name).read(ids),
      async (files, skill, naming) =>
        JSON.parse(await offload(name, "packageScenariosAsJson", files, skill, naming)),
    );
    const checks = new CheckTracker(catalogue, scorerOn(this.#platform));
    const tenant = { catalogue, scenarios, checks, newSkills: new NewSkills() };
    this.#byName.set(name, tenant);
    return tenant;
  }

  /** The tenant's state, including every write that was acknowledged before this call. */
  async fresh(name: string): Promise<TenantState> {
    await within(CATCH_UP_MS, this.follower.catchUp());
    return this.of(name);
  }

  #apply(event: TenantEvent): void {
    const { catalogue, scenarios, checks, newSkills } = this.of(event.metadata.tenant);
    newSkills.apply(event);
    if (event.type === "PolicySet") return;
    if (event.type === "ImpactChecked") {
      checks.record(event);
      return;
    }
    if (event.type === "SkillVersionPurged") {
      for (const listener of this.#purgeListeners) listener(event.metadata.tenant);
    }
    checks.notice(event);
    scenarios.apply(event);
    if (!isScenarioEvent(event)) catalogue.apply(event);
  }
}
