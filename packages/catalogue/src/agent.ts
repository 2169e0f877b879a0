import {
  type AgentDefinition,
  type AgentEvent,
  type AgentHead,
  type AgentInfo,
  exactReference,
  Problem,
  parseAgentReference,
  type Recorded,
} from "@skillplane/contracts";
import { resolveForAgent } from "./approval.ts";
import { etagOf } from "./preconditions.ts";
import type { SkillLookup } from "./resolve.ts";

export interface AgentVersion extends AgentDefinition {
  name: string;
  number: number;
  author: string;
  createdAt: string;
}

export interface Agent {
  name: string;
  /** Version N is at index N - 1. */
  versions: readonly AgentVersion[];
  latest: AgentVersion;
}

export function evolveAgent(agent: Agent | undefined, event: Recorded<AgentEvent>): Agent {
  const latest = { ...event.data, author: event.metadata.actor, createdAt: event.time };
  return { name: latest.name, versions: [...(agent?.versions ?? []), latest], latest };
}

export function foldAgent(history: readonly Recorded<AgentEvent>[]): Agent | undefined {
  return history.reduce<Agent | undefined>(evolveAgent, undefined);
}

/** `name` is an agent's newest version, and `name@3` its third. */
export function resolveAgent(
  agents: ReadonlyMap<string, Agent>,
  written: string,
): AgentVersion | Problem {
  const { name, number } = parseAgentReference(written);
  const agent = agents.get(name);
  if (!agent) return agentNotFound(name);
  const newest = agent.latest.number;
  return (
    agent.versions[(number ?? newest) - 1] ??
    new Problem(
      "not_found",
      `The agent "${name}" has no version ${number}; its newest is ${newest}.`,
    )
  );
}

export function agentNotFound(name: string): Problem {
  return new Problem("not_found", `There is no agent named "${name}".`, { agent: name });
}

export function describeAgentHead({ skills, ...version }: AgentVersion): AgentHead {
  const ref = exactReference(version.name, version.number);
  return { ...version, ref, skillCount: skills.length };
}

export function agentEtag({ number, description, skills }: AgentVersion): string {
  return etagOf({ number, description, skills });
}

export function describeAgent(skills: SkillLookup, agent: AgentVersion): AgentInfo {
  return {
    ...describeAgentHead(agent),
    etag: agentEtag(agent),
    skills: agent.skills.map((entry) => {
      const found = resolveForAgent(skills, entry.reference);
      return found instanceof Problem
        ? { ...entry, resolved: null, problem: found.message }
        : { ...entry, resolved: exactReference(entry.name, found.version.number) };
    }),
  };
}
