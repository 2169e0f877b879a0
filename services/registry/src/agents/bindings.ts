import {
  agentNotFound,
  resolveActive,
  type Skill,
  skillNotFound,
  usesOf,
} from "@skillplane/catalogue";
import {
  isBareName,
  type Operations,
  type Output,
  orRefuse,
  Problem,
  parseReference,
  type SkillEvent,
} from "@skillplane/contracts";
import { START } from "@skillplane/event-store";
import type { Caller, Handlers } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";
import type { Agents } from "./agents.ts";
import { addSkills, bind, removeSkill, unbind } from "./rules.ts";

/**
 * Binding to an agent writes two streams. The agent's goes first, since selection reads it, and
 * repeating the request completes one that stopped in between.
 */
export function bindingHandlers(
  skills: Skills,
  agents: Agents,
): Handlers<"getSkillUses" | "bindSkill" | "unbindSkill"> {
  async function record(
    caller: Caller,
    name: string,
    propose: (skill: Skill) => SkillEvent[],
  ): Promise<Output<Operations["bindSkill"]>> {
    await skills.changeExisting(caller, name, (skill) => ({ proposal: propose(skill) }));
    const catalogue = await skills.catalogue(caller.tenant);
    return { name, ...usesOf(catalogue, name), position: catalogue.lastEvent?.position ?? START };
  }

  return {
    getSkillUses: async ({ name }, { tenant }) => {
      const catalogue = await skills.catalogue(tenant);
      if (!catalogue.skills.has(name)) throw skillNotFound(name);
      return { name, ...usesOf(catalogue, name) };
    },

    bindSkill: async ({ ref, to }, caller) => {
      const { name } = orRefuse(parseReference(ref));
      orRefuse(resolveActive((await skills.catalogue(caller.tenant)).skills, ref));
      if (to.kind === "agent") {
        await agents.change(caller, to.agent, (agent) => {
          if (!agent) return agentNotFound(to.agent);
          // A bare name must not loosen a range or a pin that the agent already has.
          if (isBareName(ref) && agent.latest.skills.some((held) => held.name === name)) return [];
          return addSkills(agent, agent.name, [{ name, reference: ref, pinned: false }]);
        });
      } else if (!isBareName(ref)) {
        throw new Problem("invalid_input", `ref: only an agent holds a version. Write "${name}".`);
      }
      return record(caller, name, (skill) => bind(skill, to));
    },

    unbindSkill: async ({ name, from }, caller) => {
      if (from.kind === "agent") {
        await agents.change(caller, from.agent, (agent) =>
          agent ? removeSkill(agent, name) : agentNotFound(from.agent),
        );
      }
      return record(caller, name, (skill) => unbind(skill, from));
    },
  };
}
