import type { CatalogueEvent, Skill } from "@skillplane/catalogue";
import type { CatalogueObserver } from "../skills/skills.ts";
import { Section } from "./shelves.ts";

export type Sections = Record<"active" | "archived" | "all", Section>;

/** Every tenant's skills in order of name, by status, category and tag. */
export class Listing implements CatalogueObserver {
  readonly #byTenant = new Map<string, Sections>();

  of(tenant: string): Sections {
    const sections = this.#byTenant.get(tenant) ?? {
      active: new Section(),
      archived: new Section(),
      all: new Section(),
    };
    this.#byTenant.set(tenant, sections);
    return sections;
  }

  observe(event: CatalogueEvent, before: Skill | undefined, after: Skill | undefined): void {
    if (before?.details === after?.details && before?.archived === after?.archived) return;
    const sections = this.of(event.metadata.tenant);
    if (before) shelve(sections, before, false);
    if (after) shelve(sections, after, true);
  }
}

function shelve({ active, archived, all }: Sections, skill: Skill, isPresent: boolean): void {
  (skill.archived ? archived : active).set(skill, isPresent);
  all.set(skill, isPresent);
}
