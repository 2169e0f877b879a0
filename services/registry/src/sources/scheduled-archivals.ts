import { type Catalogue, type CatalogueEvent, type Skill, usesOfEach } from "@skillplane/catalogue";
import type { SkillUses } from "@skillplane/contracts";
import { type Platform, retryOnConflict, systemActor } from "@skillplane/service-kit";
import pLimit from "p-limit";
import { archive } from "../skills/rules.ts";
import type { CatalogueObserver, Skills } from "../skills/skills.ts";
import { isInService, reasonsToStay, usersOf } from "./archival.ts";

const SWEEP_MS = 250;
/** Changes that are made at once also commit together. */
const ARCHIVALS_AT_ONCE = 32;

/**
 * Archives the skills that a sync had to leave active, as soon as nothing holds them. Every replica
 * does this: it is decided on the skill's stream, so it happens once.
 */
export class ScheduledArchivals implements CatalogueObserver {
  readonly #namesByTenant = new Map<string, Set<string>>();
  /** The tenants with a scheduled archival whose catalogue has changed since the last sweep. */
  readonly #changed = new Set<string>();

  observe(event: CatalogueEvent, _before: Skill | undefined, after: Skill | undefined): void {
    const { tenant } = event.metadata;
    const names = this.#namesByTenant.get(tenant) ?? new Set();
    this.#namesByTenant.set(tenant, names);
    if (after?.archival) names.add(after.name);
    else if (after) names.delete(after.name);
    if (names.size > 0) this.#changed.add(tenant);
  }

  start({ lifecycle }: Platform, skills: Skills): void {
    lifecycle.every(SWEEP_MS, "archive the skills that syncs left active", async () => {
      for (const tenant of [...this.#changed]) {
        this.#changed.delete(tenant);
        await this.#sweep(skills, tenant).catch((error: unknown) => {
          this.#changed.add(tenant);
          throw error;
        });
      }
    });
  }

  async #sweep(skills: Skills, tenant: string): Promise<void> {
    const catalogue = await skills.catalogue(tenant);
    const due = dueAmong(catalogue, this.#namesByTenant.get(tenant) ?? new Set());
    await pLimit(ARCHIVALS_AT_ONCE).map(due, (name) =>
      retryOnConflict(() =>
        skills.changeExisting(systemActor(tenant), name, (skill) => ({
          // A sync may have brought it back meanwhile, or someone may have held it.
          proposal: skill.archival && !skill.held ? archive(skill) : [],
        })),
      ),
    );
  }
}

function dueAmong(catalogue: Catalogue, names: ReadonlySet<string>): string[] {
  const uses = usesOfEach(catalogue, names);
  const departures = [...names].flatMap((name) => {
    const skill = catalogue.skills.get(name);
    if (!skill?.archival) return [];
    return { ...skill.archival, skill, users: usersOf(skill, uses.get(name) as SkillUses, names) };
  });
  const staying = reasonsToStay(departures, (name) => isInService(catalogue.skills, name));
  return [...names].filter((name) => !staying.has(name));
}
