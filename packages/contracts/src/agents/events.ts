import { z } from "zod";
import { defineEvents, type EventOf } from "../event.ts";

export const agentSkill = z.object({
  name: z.string(),
  reference: z.string().describe("Resolved at each use. A pin is `name@sha256:…`."),
  pinned: z.boolean(),
});
export type AgentSkill = z.infer<typeof agentSkill>;

const agentDefinition = z.object({
  description: z.string(),
  /** In order of name, and one for each. */
  skills: z.array(agentSkill),
});
export type AgentDefinition = z.infer<typeof agentDefinition>;

export const agentEvents = defineEvents({
  AgentVersioned: {
    summary: "An agent got a version, the first one included.",
    data: z.object({ name: z.string(), number: z.int(), ...agentDefinition.shape }),
  },
});
export type AgentEvent = EventOf<typeof agentEvents>;
