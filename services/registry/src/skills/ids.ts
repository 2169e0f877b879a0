import { hash } from "node:crypto";
import type { CatalogueEvent, Skill } from "@skillplane/catalogue";
import { describeOwnership } from "@skillplane/catalogue";
import type { Handlers } from "@skillplane/service-kit";
import type { CatalogueObserver, Skills } from "./skills.ts";

const ID_DIGITS = 8;

/**
 * A short id for each skill: a hash of its name, hashed again on a collision. Every replica reads
 * the log in one order, and so gives the same ids.
 */
export class SkillIds implements CatalogueObserver {
  /** Both are keyed by `<tenant>/…`. */
  readonly #ids = new Map<string, string>();
  readonly #names = new Map<string, string>();

  observe(event: CatalogueEvent, before: Skill | undefined, after: Skill | undefined): void {
    if (!before && after) this.assign(event.metadata.tenant, after.name);
  }

  assign(tenant: string, name: string): void {
    let id = shortHash(`${tenant}/${name}`);
    for (let attempt = 1; this.nameOf(tenant, id) !== undefined; attempt++) {
      id = shortHash(`${tenant}/${name}/${attempt}`);
    }
    this.#ids.set(`${tenant}/${name}`, id);
    this.#names.set(`${tenant}/${id}`, name);
  }

  idOf(tenant: string, name: string): string | undefined {
    return this.#ids.get(`${tenant}/${name}`);
  }

  nameOf(tenant: string, id: string): string | undefined {
    return this.#names.get(`${tenant}/${id}`);
  }
}

export function idHandlers(skills: Skills, skillIds: SkillIds): Handlers<"identifySkills"> {
  return {
    identifySkills: async ({ names, ids }, { tenant }) => {
      const catalogue = await skills.catalogue(tenant);
      const wanted = [...names, ...ids.flatMap((id) => skillIds.nameOf(tenant, id) ?? [])];
      return {
        skills: wanted.flatMap((name) => {
          const id = skillIds.idOf(tenant, name);
          const skill = catalogue.skills.get(name);
          return skill && id !== undefined ? { ...describeOwnership(skill), id } : [];
        }),
      };
    },
  };
}

function shortHash(text: string): string {
  return hash("sha256", text).slice(0, ID_DIGITS);
}
