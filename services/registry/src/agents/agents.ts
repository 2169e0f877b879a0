import { type Agent, describeAgent, foldAgent } from "@skillplane/catalogue";
import type { AgentEvent, WrittenAgent } from "@skillplane/contracts";
import type { Actor, Decision, Platform } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";
import { unbind } from "./rules.ts";

/** Runs a rule on one agent's stream. Agents are read from the catalogue. */
export async function changeAgent(
  { events }: Platform,
  skills: Skills,
  actor: Actor,
  name: string,
  decide: (agent: Agent | undefined) => Decision<AgentEvent> | Promise<Decision<AgentEvent>>,
): Promise<WrittenAgent> {
  const { history, appended, position } = await events.run<AgentEvent>({
    stream: `agent/${actor.tenant}/${name}`,
    actor,
    decide: (past) => decide(foldAgent(past)),
  });
  const agent = foldAgent(history);
  if (!agent) throw new Error(`A command left the agent "${name}" without events.`);
  await unbindDropped(skills, actor, name);

  const catalogue = await skills.catalogue(actor.tenant);
  const change = agent.latest.number === 1 ? "created" : "versioned";
  const outcome = appended.length > 0 ? change : "unchanged";
  return { ...describeAgent(catalogue.skills, agent.latest), outcome, position };
}

/** A skill that the newest version dropped must no longer say that it is bound to the agent. */
async function unbindDropped(skills: Skills, actor: Actor, name: string): Promise<void> {
  const catalogue = await skills.catalogue(actor.tenant);
  const versions = catalogue.agents.get(name)?.versions ?? [];
  const kept = new Set(versions.at(-1)?.skills.map((entry) => entry.name));
  const target = { kind: "agent", agent: name } as const;
  for (const entry of versions.at(-2)?.skills ?? []) {
    const known = catalogue.skills.get(entry.name);
    if (!known || kept.has(entry.name) || unbind(known, target).length === 0) continue;
    await skills.change(actor, entry.name, (skill = known) => ({
      proposal: unbind(skill, target),
    }));
  }
}
