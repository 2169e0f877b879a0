import type { Recorded, SkillEvent } from "@skillplane/contracts";
import { evolveSkill, type Skill } from "./skill.ts";

/** The categories of the streams that a catalogue is folded from. */
export const CATALOGUE_CATEGORIES = ["skill"] as const;

export type CatalogueEvent = Recorded<SkillEvent>;

/** One tenant's skills, as of one event. */
export class Catalogue {
  readonly #skills = new Map<string, Skill>();
  #lastEvent: { id: string; position: string } | undefined;

  get skills(): ReadonlyMap<string, Skill> {
    return this.#skills;
  }

  get lastEvent(): { id: string; position: string } | undefined {
    return this.#lastEvent;
  }

  apply(event: CatalogueEvent): void {
    const { name } = event.data;
    this.#skills.set(name, evolveSkill(this.#skills.get(name), event));
    this.#lastEvent = { id: event.id, position: event.position };
  }
}
