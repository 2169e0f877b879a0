import { type CatalogueEvent, type CheckBasis, CheckValidity } from "@skillplane/catalogue";
import type { Recorded, ScenarioEvent } from "@skillplane/contracts";
import type { CatalogueObserver } from "../skills/skills.ts";

/** Tracks whether an impact check still holds, or has been outdated by a later change. */
export class ValidChecks implements CatalogueObserver {
  readonly #byTenant = new Map<string, CheckValidity>();

  observe(event: CatalogueEvent | Recorded<ScenarioEvent>): void {
    this.#of(event.metadata.tenant).observe(event);
  }

  mayRelease(tenant: string, check: CheckBasis): boolean {
    return this.#of(tenant).isValid(check, { passed: true });
  }

  #of(tenant: string): CheckValidity {
    const validity = this.#byTenant.get(tenant) ?? new CheckValidity();
    this.#byTenant.set(tenant, validity);
    return validity;
  }
}
