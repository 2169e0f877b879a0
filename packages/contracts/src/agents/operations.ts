import { z } from "zod";
import { limits } from "../limits.ts";
import { defineOperations } from "../operation.ts";
import { etagInput, etagOutput } from "../preconditions.ts";
import { writeOutcome } from "../skills/files.ts";
import { reference, skillName } from "../skills/reference.ts";
import { nextCursor, pageRequest, position, text, timestamp } from "../values.ts";
import { bindingTarget, skillUses } from "./binding.ts";
import { agentSkill } from "./events.ts";
import { agentName, agentReference } from "./name.ts";

const agentHead = z.object({
  name: z.string(),
  ref: z.string(),
  number: z.int(),
  description: z.string(),
  skillCount: z.int(),
  author: z.string(),
  createdAt: timestamp.describe("When this version was made."),
});
export type AgentHead = z.infer<typeof agentHead>;

const agentInfo = agentHead.extend({
  skills: z.array(
    agentSkill.extend({
      resolved: z.string().nullable().describe("The version that the reference stands for now."),
      problem: z.string().optional().describe("Why it stands for none."),
    }),
  ),
  ...etagOutput,
});
export type AgentInfo = z.infer<typeof agentInfo>;

const writtenAgent = agentInfo.extend({
  outcome: writeOutcome,
  position,
});
export type WrittenAgent = z.infer<typeof writtenAgent>;

const skillReferences = z.array(reference).max(limits.skillsPerAgent);
const pins = skillReferences.describe("Each is resolved now, and kept as `name@sha256:…`.");
const usesOfSkill = skillUses.extend({ name: z.string(), ...etagOutput });

export const agentOperations = defineOperations("registry", {
  setAgent: {
    summary: "Create an agent, or give it a new version with exactly these skills.",
    scope: "operator",
    http: { method: "PUT", path: "/agents/{agent}" },
    input: z.strictObject({
      agent: agentName,
      description: text.trim().max(8192).optional().describe("Kept as it is unless given."),
      bindings: skillReferences.default([]).describe("Resolved at each use, such as `pdf@^2`."),
      pinned: pins.default([]),
      createOnly: z.boolean().optional().describe("Refuse to replace an agent of this name."),
      ...etagInput,
    }),
    output: writtenAgent,
  },
  pinToAgent: {
    summary: "Pin versions to an agent, which keeps its other skills and is created if it is new.",
    scope: "operator",
    http: { method: "POST", path: "/agents/{agent}/pins" },
    input: z.strictObject({ agent: agentName, refs: pins, ...etagInput }),
    output: writtenAgent,
  },
  getAgent: {
    summary: "Read an agent at one version, with what its references stand for now.",
    scope: "viewer",
    http: { method: "GET", path: "/agents/{agent}" },
    input: z.strictObject({ agent: agentReference }),
    output: agentInfo,
  },
  listAgents: {
    summary: "List agents by name.",
    scope: "viewer",
    http: { method: "GET", path: "/agents" },
    input: z.strictObject(pageRequest),
    output: z.object({ agents: z.array(agentHead), nextCursor }),
  },
  listAgentVersions: {
    summary: "List an agent's versions, newest first.",
    scope: "viewer",
    http: { method: "GET", path: "/agents/{agent}/versions" },
    input: z.strictObject({ agent: agentName, ...pageRequest }),
    output: z.object({ versions: z.array(agentHead), nextCursor }),
  },
  getSkillUses: {
    summary: "List the agents, workflow nodes and skills that use a skill.",
    scope: "viewer",
    http: { method: "GET", path: "/skills/{name}/uses" },
    input: z.strictObject({ name: skillName }),
    output: usesOfSkill,
  },
  bindSkill: {
    summary: "Bind a skill to an agent, which gets it, to a workflow node, or as standalone.",
    scope: "operator",
    http: { method: "POST", path: "/skills/{ref}/bind" },
    input: z.strictObject({ ref: reference, to: bindingTarget, ...etagInput }),
    output: usesOfSkill.extend({ position }),
  },
  unbindSkill: {
    summary: "Undo a binding. An agent gets a new version without the skill.",
    scope: "operator",
    http: { method: "POST", path: "/skills/{name}/unbind" },
    input: z.strictObject({ name: skillName, from: bindingTarget, ...etagInput }),
    output: usesOfSkill.extend({ position }),
  },
});
