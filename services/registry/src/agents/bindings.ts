import {
  agentNotFound,
  type Catalogue,
  etagOf,
  resolveForAgent,
  type Skill,
  skillNotFound,
  unlessStale,
  usesOf,
} from "@skillplane/catalogue";
import {
  type BindingTarget,
  isBareName,
  type Operations,
  type Output,
  orRefuse,
  Problem,
  parseAgentReference,
  parseReference,
  type SkillEvent,
} from "@skillplane/contracts";
import { START } from "@skillplane/event-store";
import type { Caller, Decision, Handlers, Platform } from "@skillplane/service-kit";
import type { Skills } from "../skills/skills.ts";
import { changeAgent } from "./agents.ts";
import { addSkills, bind, removeSkill, unbind } from "./rules.ts";

interface Expectation {
  name: string;
  etag?: string;
}

/**
 * Binding to an agent writes two streams. The agent's goes first, since selection reads it, and
 * repeating the request completes one that stopped in between.
 */
export function bindingHandlers(
  platform: Platform,
  skills: Skills,
): Handlers<"getSkillUses" | "bindSkill" | "unbindSkill"> {
  /**
   * Refuses the decision if the skill's bindings no longer match `etag`. Call it inside the
   * command, after the stream is loaded, so that any later change causes a write conflict.
   */
  async function unlessBindingsChanged<Event>(
    { tenant }: Caller,
    { name, etag }: Expectation,
    decision: Decision<Event>,
  ): Promise<Decision<Event>> {
    if (etag === undefined) return decision;
    const actual = describeUses(await skills.catalogue(tenant), name).etag;
    return unlessStale(decision, {
      expected: etag,
      actual,
      what: `the set of bindings of "${name}"`,
    });
  }

  async function record(
    caller: Caller,
    { name, etag }: Expectation,
    target: BindingTarget,
    propose: (skill: Skill, target: BindingTarget) => SkillEvent[],
  ): Promise<Output<Operations["bindSkill"]>> {
    // For an agent, the write to its stream has checked the etag already, and changed it.
    const expectation = target.kind === "agent" ? { name } : { name, etag };
    // Not `changeExisting`, since any team may use a skill.
    await skills.change(caller, name, async (skill) => {
      if (!skill) throw skillNotFound(name);
      return { proposal: await unlessBindingsChanged(caller, expectation, propose(skill, target)) };
    });
    const catalogue = await skills.catalogue(caller.tenant);
    return { ...describeUses(catalogue, name), position: catalogue.lastEvent?.position ?? START };
  }

  return {
    getSkillUses: async ({ name }, { tenant }) => {
      const catalogue = await skills.catalogue(tenant);
      if (!catalogue.skills.has(name)) throw skillNotFound(name);
      return describeUses(catalogue, name);
    },

    bindSkill: async ({ ref, to, etag }, caller) => {
      const { name } = orRefuse(parseReference(ref));
      orRefuse(resolveForAgent((await skills.catalogue(caller.tenant)).skills, ref));
      if (to.kind === "agent") {
        await changeAgent(platform, skills, caller, to.agent, (agent) => {
          if (!agent) return agentNotFound(to.agent);
          // A bare name must not loosen a range or a pin that the agent already has.
          if (isBareName(ref) && agent.latest.skills.some((held) => held.name === name)) return [];
          const added = addSkills(agent, agent.name, [{ name, reference: ref, pinned: false }]);
          return unlessBindingsChanged(caller, { name, etag }, added);
        });
      } else if (!isBareName(ref)) {
        throw new Problem("invalid_input", `ref: only an agent holds a version. Write "${name}".`);
      }
      return record(caller, { name, etag }, to, bind);
    },

    unbindSkill: async ({ name, from, etag }, caller) => {
      if (from.kind === "agent") {
        await changeAgent(platform, skills, caller, from.agent, (agent) =>
          agent
            ? unlessBindingsChanged(caller, { name, etag }, removeSkill(agent, name))
            : agentNotFound(from.agent),
        );
      }
      return record(caller, { name, etag }, from, unbind);
    },
  };
}

function describeUses(catalogue: Catalogue, name: string): Output<Operations["getSkillUses"]> {
  const uses = usesOf(catalogue, name);
  const { workflowNodes, standalone } = uses;
  // The etag leaves out the agent's version, which changes whenever any of its other skills does.
  const agents = uses.agents.map(({ agent, reference }) => [
    parseAgentReference(agent).name,
    reference,
  ]);
  return { name, ...uses, etag: etagOf({ agents, workflowNodes, standalone }) };
}
