import type { AgentEvent, Recorded, SkillEvent } from "@skillplane/contracts";
import { type Agent, evolveAgent } from "./agent.ts";
import { evolveSkill, type Skill } from "./skill.ts";

/** The categories of the streams that a catalogue is folded from. */
export const CATALOGUE_CATEGORIES = ["skill", "agent"] as const;

export type CatalogueEvent = Recorded<SkillEvent | AgentEvent>;

/** One tenant's skills and agents, as of one event. */
export class Catalogue {
  readonly #skills = new Map<string, Skill>();
  readonly #agents = new Map<string, Agent>();
  #lastEvent: { id: string; position: string } | undefined;

  get skills(): ReadonlyMap<string, Skill> {
    return this.#skills;
  }

  get agents(): ReadonlyMap<string, Agent> {
    return this.#agents;
  }

  get lastEvent(): { id: string; position: string } | undefined {
    return this.#lastEvent;
  }

  /** The skills that these events change, as they will be once the events are applied. */
  preview(events: readonly CatalogueEvent[]): Skill[] {
    const changed = new Map<string, Skill>();
    for (const event of events) {
      if (event.type === "AgentVersioned") continue;
      const { name } = event.data;
      changed.set(name, evolveSkill(changed.get(name) ?? this.#skills.get(name), event));
    }
    return [...changed.values()];
  }

  /**
   * Whether the event purges a version that this catalogue has. A replay stops its catalogue at an
   * earlier event, but must still apply later purges.
   */
  isPurgedBy(event: CatalogueEvent): boolean {
    if (event.type !== "SkillVersionPurged") return false;
    return this.#skills.get(event.data.name)?.versions[event.data.number - 1] !== undefined;
  }

  apply(event: CatalogueEvent): void {
    const { name } = event.data;
    if (event.type === "AgentVersioned") {
      this.#agents.set(name, evolveAgent(this.#agents.get(name), event));
    } else {
      this.#skills.set(name, evolveSkill(this.#skills.get(name), event));
    }
    this.#lastEvent = { id: event.id, position: event.position };
  }
}

/** Every tenant's catalogue. A tenant with no events has an empty one. */
export class Catalogues {
  readonly #byTenant = new Map<string, Catalogue>();

  of(tenant: string): Catalogue {
    const catalogue = this.#byTenant.get(tenant) ?? new Catalogue();
    this.#byTenant.set(tenant, catalogue);
    return catalogue;
  }

  tenants(): string[] {
    return [...this.#byTenant.keys()];
  }

  apply(events: readonly CatalogueEvent[]): void {
    for (const event of events) this.of(event.metadata.tenant).apply(event);
  }
}
