import { isDeepStrictEqual } from "node:util";
import { type Agent, agentEtag, type Skill, unlessStale } from "@skillplane/catalogue";
import {
  type AgentEvent,
  type AgentSkill,
  type BindingTarget,
  limits,
  Problem,
  type SkillEvent,
} from "@skillplane/contracts";
import type { Decision } from "@skillplane/service-kit";

interface Define {
  name: string;
  skills: readonly AgentSkill[];
  description?: string;
}

export function define(agent: Agent | undefined, command: Define): Decision<AgentEvent> {
  const latest = agent?.latest;
  const { name, description = latest?.description ?? "" } = command;
  const skills = command.skills.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  if (skills.length > limits.skillsPerAgent) {
    return new Problem(
      "limit_exceeded",
      `An agent may have ${limits.skillsPerAgent} skills at most.`,
    );
  }
  if (latest?.description === description && isDeepStrictEqual(latest.skills, skills)) return [];
  const number = (latest?.number ?? 0) + 1;
  return [{ type: "AgentVersioned", data: { name, number, description, skills } }];
}

interface Expectation {
  name: string;
  etag?: string;
  createOnly?: boolean;
}

/** Refuses a change to an agent that is not as its caller last saw it. */
export function unlessAgentChanged(
  agent: Agent | undefined,
  { name, etag, createOnly }: Expectation,
  decision: Decision<AgentEvent>,
): Decision<AgentEvent> {
  if (agent && createOnly) {
    return new Problem("stale", `There already is an agent named "${name}". Choose another name.`);
  }
  const what = `the agent "${name}"`;
  return unlessStale(decision, { expected: etag, actual: agent && agentEtag(agent.latest), what });
}

/** Each added skill takes the place of the agent's reference to the same skill. */
export function addSkills(
  agent: Agent | undefined,
  name: string,
  added: readonly AgentSkill[],
): Decision<AgentEvent> {
  const entries = [...(agent?.latest.skills ?? []), ...added];
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  return define(agent, { name, skills: [...byName.values()] });
}

export function removeSkill(agent: Agent, skillName: string): Decision<AgentEvent> {
  const skills = agent.latest.skills.filter(({ name }) => name !== skillName);
  return define(agent, { name: agent.name, skills });
}

/** Binding to a target again moves it to the end, where the workspace shows it as `boundTo`. */
export function bind({ name, bindings }: Skill, target: BindingTarget): SkillEvent[] {
  if (isDeepStrictEqual(bindings.at(-1), target)) return [];
  return [{ type: "SkillBound", data: { name, target } }];
}

export function unbind({ name, bindings }: Skill, target: BindingTarget): SkillEvent[] {
  const isBound = bindings.some((bound) => isDeepStrictEqual(bound, target));
  return isBound ? [{ type: "SkillUnbound", data: { name, target } }] : [];
}
