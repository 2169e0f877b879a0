import { z } from "zod";
import { shortText } from "../values.ts";
import { agentName } from "./name.ts";

/** Where a skill is put to use. */
export const bindingTarget = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("agent"), agent: agentName }),
  z.strictObject({ kind: z.literal("workflow_node"), workflow: shortText, node: shortText }),
  z.strictObject({ kind: z.literal("standalone") }),
]);
export type BindingTarget = z.infer<typeof bindingTarget>;

export const skillUses = z.object({
  agents: z
    .array(
      z.object({
        agent: z.string().describe("The agent's newest version, as `name@3`."),
        reference: z.string().describe("How the agent refers to the skill."),
        pinned: z.boolean(),
      }),
    )
    .describe("The agents whose newest version has the skill."),
  workflowNodes: z.array(z.object({ workflow: z.string(), node: z.string() })),
  dependents: z.array(z.string()).describe("The active skills that depend on it."),
  standalone: z.boolean(),
});
export type SkillUses = z.infer<typeof skillUses>;
