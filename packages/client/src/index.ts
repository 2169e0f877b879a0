export type {
  CallOptions,
  Finding,
  ImportedSkill,
  ProblemCode,
  SelectedSkill,
  SelectReply,
  SkillHead,
  SkillInfo,
} from "@skillplane/contracts";
export { isProblem, Problem } from "@skillplane/contracts";
export { allPages, type Client } from "./client.ts";
export { createClient, type HttpClientOptions } from "./http.ts";
export { createBusClient, createNatsClient } from "./nats.ts";
export { type SkillTool, skillTools } from "./tools.ts";
