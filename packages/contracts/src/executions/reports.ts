import { z } from "zod";
import { agentReference, parseAgentReference } from "../agents/name.ts";
import { limits } from "../limits.ts";
import { sessionId } from "../selection/operations.ts";
import { isValidName } from "../skills/name.ts";
import { reference } from "../skills/reference.ts";
import { shortText, timestamp } from "../values.ts";

const HOUR_SECONDS = 3600;
const WEEK_SECONDS = 7 * 24 * HOUR_SECONDS;
const YEAR_MS = 365 * 24 * HOUR_SECONDS * 1000;

export const executionId = z
  .string()
  .regex(/^[A-Za-z0-9][\w.:-]{0,127}$/, "must be 1 to 128 letters, digits or . _ : -");

export const traceId = z
  .string()
  .regex(/^[0-9a-f]{32}$/i, "must be 32 hexadecimal digits")
  .toLowerCase();

/** Only an identifier, since it is kept in the log: an error's message may quote an end user. */
export const errorType = z.string().regex(/^[\w.]{1,64}$/, "must be a name such as TypeError");

const agent = agentReference.refine(
  (written) => isValidName(parseAgentReference(written).name),
  `must have 1 to ${limits.nameCharacters} letters or digits`,
);
const tokenCount = z.int().min(0).max(1e12);
const durationMs = z.number().min(0).max(YEAR_MS);

const modelCall = z.looseObject({
  model: z.string(),
  inputTokens: tokenCount.max(1e9).optional(),
  outputTokens: tokenCount.max(1e9).optional(),
});
export type ModelCall = z.infer<typeof modelCall>;

const toolCall = z.looseObject({ name: z.string().min(1).max(1024) });
export type ToolCall = z.infer<typeof toolCall>;

const artifact = z.looseObject({ id: shortText, name: z.string().max(1024).optional() });
export type Artifact = z.infer<typeof artifact>;

export const startPayloads = z.object({
  inputs: z.unknown().optional(),
  context: z.unknown().optional().describe("The context package that the run was given."),
});

export const finishPayloads = z.object({
  outputs: z.unknown().optional(),
  modelCalls: z.array(modelCall).max(10_000).default([]),
  toolCalls: z.array(toolCall).max(10_000).default([]),
  artifacts: z.array(artifact).max(500).default([]),
  error: z
    .looseObject({ type: errorType.optional(), message: z.string() })
    .optional()
    .describe("Its presence makes the execution a failed one."),
});

export const startReport = z.strictObject({
  ref: reference,
  executionId: executionId.optional().describe("Choose it, and a repeated start is harmless."),
  agent: agent.optional().describe("The token's name unless given."),
  parentExecutionId: shortText.optional().describe("The agent's run, or an outer execution."),
  session: sessionId.optional(),
  selectionId: shortText.optional(),
  startedAt: timestamp.optional().describe("For a start that is reported late."),
  timeoutSeconds: z.int().min(1).max(WEEK_SECONDS).default(HOUR_SECONDS),
  ...startPayloads.shape,
});
export type StartReport = z.output<typeof startReport>;

export const finishReport = z.strictObject({
  executionId,
  durationMs: durationMs.optional().describe("The time since the start unless given."),
  tokens: z
    .strictObject({ input: tokenCount, output: tokenCount })
    .optional()
    .describe("The sum over `modelCalls` unless given."),
  ...finishPayloads.shape,
});
export type FinishReport = z.output<typeof finishReport>;
