import type { CatalogueEvent } from "@skillplane/catalogue";
import { CURRENT } from "@skillplane/contracts";
import type { CatalogueObserver } from "../skills/skills.ts";

/** The ids of the events after which the selector scored the same. Null is an empty catalogue. */
type State = Set<string | null>;

interface Recent {
  now: State;
  /** The state before a run of changes that were all one check's releases. */
  before?: { check: string; state: State } | undefined;
}

/** Tells whether an impact check still describes what a tenant's selector scores. */
export class ScoredStates implements CatalogueObserver {
  readonly #byTenant = new Map<string, Recent>();

  observe(event: CatalogueEvent): void {
    const recent = this.#of(event.metadata.tenant);
    if (changesWhatIsScored(event)) {
      const check = event.type === "SkillLabelled" ? event.data.check : undefined;
      if (check !== recent.before?.check) {
        recent.before = check === undefined ? undefined : { check, state: recent.now };
      }
      recent.now = new Set();
    }
    recent.now.add(event.id);
  }

  /** Whether nothing scored has changed since the event, except by this check's own releases. */
  stillHolds(tenant: string, check: string, catalogueEvent: string | null): boolean {
    const { now, before } = this.#of(tenant);
    return now.has(catalogueEvent) || (before?.check === check && before.state.has(catalogueEvent));
  }

  #of(tenant: string): Recent {
    const recent = this.#byTenant.get(tenant) ?? { now: new Set([null]) };
    this.#byTenant.set(tenant, recent);
    return recent;
  }
}

/** The selector scores the `current` version of each active skill. */
function changesWhatIsScored({ type, data }: CatalogueEvent): boolean {
  if (type === "SkillLabelled") return data.label === CURRENT;
  return type === "SkillArchived" || type === "SkillRestored";
}
