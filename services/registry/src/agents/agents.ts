import { type Agent, describeAgent, foldAgent } from "@skillplane/catalogue";
import type { AgentEvent, WrittenAgent } from "@skillplane/contracts";
import type { Actor, Decision, Events } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";
import { unbind } from "./rules.ts";

/** Changes agents, one stream at a time. They are read from the catalogue. */
export class Agents {
  readonly #events: Events;
  readonly #skills: Skills;

  constructor(events: Events, skills: Skills) {
    this.#events = events;
    this.#skills = skills;
  }

  async change(
    actor: Actor,
    name: string,
    decide: (agent: Agent | undefined) => Decision<AgentEvent> | Promise<Decision<AgentEvent>>,
  ): Promise<WrittenAgent> {
    const { history, appended, position } = await this.#events.run<AgentEvent>({
      stream: `agent/${actor.tenant}/${name}`,
      actor,
      decide: (past) => decide(foldAgent(past)),
    });
    const agent = foldAgent(history);
    if (!agent) throw new Error(`A command left the agent "${name}" without events.`);
    await this.#unbindDropped(actor, name);

    const { skills } = await this.#skills.catalogue(actor.tenant);
    const change = agent.latest.number === 1 ? "created" : "versioned";
    const outcome = appended.length > 0 ? change : "unchanged";
    return { ...describeAgent(skills, agent.latest), outcome, position };
  }

  /** A skill that the newest version dropped must no longer say that it is bound to the agent. */
  async #unbindDropped(actor: Actor, name: string): Promise<void> {
    const { agents, skills } = await this.#skills.catalogue(actor.tenant);
    const versions = agents.get(name)?.versions ?? [];
    const kept = new Set(versions.at(-1)?.skills.map((entry) => entry.name));
    const target = { kind: "agent", agent: name } as const;
    for (const entry of versions.at(-2)?.skills ?? []) {
      const known = skills.get(entry.name);
      if (!known || kept.has(entry.name) || unbind(known, target).length === 0) continue;
      await this.#skills.changeExisting(actor, entry.name, (skill) => ({
        proposal: unbind(skill, target),
      }));
    }
  }
}
