import {
  agentNotFound,
  describeAgent,
  describeAgentHead,
  resolveAgent,
} from "@skillplane/catalogue";
import { orRefuse, Problem } from "@skillplane/contracts";
import { type Handlers, numericCursor, type Platform, pageOf } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";
import { changeAgent } from "./agents.ts";
import { checkReferences } from "./references.ts";
import { addSkills, define, unlessAgentChanged } from "./rules.ts";

export function agentHandlers(
  platform: Platform,
  skills: Skills,
): Handlers<"setAgent" | "pinToAgent" | "getAgent" | "listAgents" | "listAgentVersions"> {
  return {
    setAgent: async ({ agent: name, description, etag, createOnly, ...references }, caller) => {
      const catalogue = await skills.catalogue(caller.tenant);
      return changeAgent(platform, skills, caller, name, (agent) => {
        const checked = checkReferences(catalogue.skills, references);
        if (checked instanceof Problem) return checked;
        const decision = define(agent, { name, description, skills: checked });
        return unlessAgentChanged(agent, { name, etag, createOnly }, decision);
      });
    },

    pinToAgent: async ({ agent: name, refs, etag }, caller) => {
      const catalogue = await skills.catalogue(caller.tenant);
      return changeAgent(platform, skills, caller, name, (agent) => {
        const pins = checkReferences(catalogue.skills, { pinned: refs });
        if (pins instanceof Problem) return pins;
        return unlessAgentChanged(agent, { name, etag }, addSkills(agent, name, pins));
      });
    },

    getAgent: async ({ agent }, { tenant }) => {
      const catalogue = await skills.catalogue(tenant);
      return describeAgent(catalogue.skills, orRefuse(resolveAgent(catalogue.agents, agent)));
    },

    listAgents: async ({ limit, cursor = "" }, { tenant }) => {
      const catalogue = await skills.catalogue(tenant);
      const following = [...catalogue.agents.values()]
        .filter(({ name }) => name > cursor)
        .sort((a, b) => (a.name < b.name ? -1 : 1));
      const { items, nextCursor } = pageOf(following, limit, ({ name }) => name);
      return { agents: items.map(({ latest }) => describeAgentHead(latest)), nextCursor };
    },

    listAgentVersions: async ({ agent: name, limit, cursor }, { tenant }) => {
      const agent = (await skills.catalogue(tenant)).agents.get(name);
      if (!agent) throw agentNotFound(name);
      const before = numericCursor(cursor) ?? Number.POSITIVE_INFINITY;
      const newestFirst = agent.versions.filter(({ number }) => number < before).reverse();
      const { items, nextCursor } = pageOf(newestFirst, limit, ({ number }) => String(number));
      return { versions: items.map(describeAgentHead), nextCursor };
    },
  };
}
