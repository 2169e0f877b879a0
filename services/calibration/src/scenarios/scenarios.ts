import type { Skill } from "@skillplane/catalogue";
import {
  groupBy,
  isFromReport,
  Problem,
  SCENARIOS_CATEGORY,
  type Scenario,
  type ScenarioEvent,
} from "@skillplane/contracts";
import type { Actor, Decision, Platform } from "@skillplane/service-kit";
import { ownedSkill } from "../lookup.ts";
import { ReportTexts } from "../reports/texts.ts";
import { runRetrying } from "../streams.ts";
import type { Tenants } from "../tenants.ts";
import { add, remove } from "./rules.ts";

/** Changes to scenarios. Each skill's are one stream. */
export class Scenarios {
  readonly #platform: Platform;
  readonly #tenants: Tenants;

  constructor(platform: Platform, tenants: Tenants) {
    this.#platform = platform;
    this.#tenants = tenants;
  }

  /** Says how many were new. A skill that is unknown, or another team's, refuses them all. */
  async add(actor: Actor, scenarios: readonly Scenario[]): Promise<number> {
    const tenant = await this.#tenants.fresh(actor.tenant);
    const bySkill = groupBy(scenarios, ({ skill }) => ownedSkill(tenant, actor, skill));

    let added = 0;
    for (const [skill, given] of bySkill) {
      const reported = (await tenant.scenarios.of([skill])).filter(isFromReport);
      const events = await this.#change(actor, skill, async (present) => {
        const decision = add(skill.name, present, given, reported);
        if (decision instanceof Problem) return decision;
        // First, so that whoever reads the event finds the message.
        await this.#textsOf(actor.tenant).keepMessages(given.filter(isFromReport));
        return decision;
      });
      for (const { data } of events) added += "scenarios" in data ? data.scenarios.length : 0;
    }
    return added;
  }

  async remove(actor: Actor, name: string, id: string): Promise<void> {
    const skill = ownedSkill(await this.#tenants.fresh(actor.tenant), actor, name);
    await this.#change(actor, skill, (present) => remove(name, present, id));
    await this.#textsOf(actor.tenant).erase(id);
  }

  /** Erases the texts of reports whose scenarios the log does not have. */
  async sweep(): Promise<void> {
    for (const name of await ReportTexts.tenants(this.#platform.store.db)) {
      const { scenarios } = await this.#tenants.fresh(name);
      await this.#textsOf(name).keepOnly(scenarios.idsFromReports());
    }
  }

  #textsOf(tenant: string): ReportTexts {
    return new ReportTexts(this.#platform.store.db, tenant);
  }

  async #change(
    actor: Actor,
    skill: Skill,
    decide: (present: Scenario[]) => Decision<ScenarioEvent> | Promise<Decision<ScenarioEvent>>,
  ): Promise<ScenarioEvent[]> {
    const { appended } = await runRetrying<ScenarioEvent>(this.#platform, {
      stream: `${SCENARIOS_CATEGORY}/${actor.tenant}/${skill.name}`,
      actor,
      // Decide on the tenant's state: the stream alone lacks the scenarios that a rename brought.
      decide: async () => {
        const { scenarios } = await this.#tenants.fresh(actor.tenant);
        return decide(await scenarios.recorded(skill));
      },
    });
    return appended;
  }
}
