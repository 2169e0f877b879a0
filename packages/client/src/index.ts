// The SDK: a method for each operation, over HTTP or NATS, with helpers for an assistant's runtime.
// Start at client.ts. http.ts and nats.ts are its transports, and executing/ records runs.

export type {
  Attachment,
  CallOptions,
  Execution,
  Finding,
  ImportedSkill,
  ProblemCode,
  Receipt,
  SelectedSkill,
  SelectReply,
  ShortlistedSkill,
  SkillHead,
  SkillInfo,
} from "@skillplane/contracts";
export { isProblem, Problem } from "@skillplane/contracts";
export { allPages, type Client, clientOver } from "./client.ts";
export type { ExecuteOptions, RunningSkill } from "./executing/execute.ts";
export { createClient, type HttpClientOptions } from "./http.ts";
export { createBusClient, createNatsClient } from "./nats.ts";
export { defineSkill, type SkillDefinition, type SkillProvider } from "./providers.ts";
export { type SkillTool, selectionTool, skillTools, type ToolOptions } from "./tools.ts";
