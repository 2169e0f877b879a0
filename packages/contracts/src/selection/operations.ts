import { z } from "zod";
import { agentReference } from "../agents/name.ts";
import { formatBytes, limits } from "../limits.ts";
import { defineOperations } from "../operation.ts";
import { skillFilter } from "../skills/filter.ts";
import { skillHead, skillStatus } from "../skills/info.ts";
import { labelName, reference, skillName } from "../skills/reference.ts";
import { after, nextCursor, pageRequest, position, text, timestamp } from "../values.ts";
import {
  attachment,
  confidence,
  scorerId,
  selectionBudget,
  selectionMode,
  selectionPlan,
} from "./plan.ts";
import { usage } from "./usage.ts";

const encoder = new TextEncoder();

function fitsMessageLimit(message: string): boolean {
  const limit = limits.selectionMessageBytes;
  // A UTF-16 unit takes at most three bytes, so most messages need no encoding.
  return message.length * 3 <= limit || encoder.encode(message).length <= limit;
}

export const userMessage = z.string().refine(fitsMessageLimit, {
  message: `is past the limit of ${formatBytes(limits.selectionMessageBytes)}`,
  params: { limit: true },
});

export const attachments = z.array(attachment).max(100);

export const sessionId = text.min(1).max(256);
export const references = z.array(reference).max(100);

const agent = agentReference.optional().describe("Use only this agent's skills, at its versions.");

const selectRequest = z
  .strictObject({
    message: userMessage,
    attachments: attachments.default([]).describe("The files that came with the message."),
    minConfidence: confidence.optional().describe("The confidence at which a skill loads."),
    mode: selectionMode.optional().describe("The session's mode, or `auto`, unless given."),
    explicit: references.default([]),
    pinned: references.default([]),
    carry: references.default([]).describe("The skills in use, from a caller with no session."),
    disabled: z.array(skillName).max(1000).default([]),
    agent,
    label: labelName.optional().describe("Use only the versions with this label."),
    session: sessionId.optional().describe("Needs the `runtime` scope."),
    turn: z
      .string()
      .optional()
      .describe("Names the user's turn. A session counts calls with the same `turn` once."),
    tools: z.array(z.string()).max(10_000).optional().describe("The tools that the runtime has."),
    budget: selectionBudget.prefault({}),
    explain: z.array(skillName).max(20).default([]).describe("Say why each was or was not chosen."),
    trial: z.boolean().default(false).describe("Leave it out of the counts of selections."),
    after,
  })
  .refine((request) => request.agent === undefined || request.label === undefined, {
    path: ["label"],
    message: "cannot be used with agent, which fixes its own versions. Bind name@label instead",
  });
export type SelectRequest = z.output<typeof selectRequest>;

const selectReply = selectionPlan.extend({
  position: position.describe("The catalogue position that this answer was computed at."),
  selectionId: z.string().optional().describe("The record's id, when a session recorded it."),
});
export type SelectReply = z.infer<typeof selectReply>;

export const selectionOperations = defineOperations("selection", {
  select: {
    summary: "Choose the skills for a message, with reasons and the prompt section.",
    scope: "viewer",
    http: { method: "POST", path: "/select" },
    timeoutMs: 5000,
    input: selectRequest,
    output: selectReply,
  },
  search: {
    summary: "Find skills by words, prefixes, a near spelling or meaning.",
    scope: "viewer",
    http: { method: "GET", path: "/search" },
    input: z.strictObject({
      query: z.string().max(1024),
      status: z
        .enum([...skillStatus.options, "all"])
        .optional()
        .describe("As in a list. Unless given, only skills that can be selected."),
      ...skillFilter.shape,
      agent,
      ...pageRequest,
      after,
    }),
    output: z.object({
      skills: z.array(skillHead.extend({ score: z.number() })),
      nextCursor,
      scorer: scorerId,
      warnings: z.array(z.string()),
    }),
  },
  loadSkill: {
    summary: "Read a skill's instructions and the paths of its other files.",
    scope: "viewer",
    http: { method: "GET", path: "/skills/{ref}/content" },
    input: z.strictObject({
      ref: reference,
      agent,
      session: sessionId
        .optional()
        .describe(
          "The session whose model loads it, which then carries it. Needs the `runtime` scope.",
        ),
      after,
    }),
    output: z.object({
      name: z.string(),
      ref: z.string(),
      summary: z.string(),
      content: z.string(),
      files: z.array(z.string()),
    }),
  },
  readSkillResource: {
    summary: "Read one file of a skill.",
    scope: "viewer",
    http: { method: "GET", path: "/skills/{ref}/resource" },
    input: z.strictObject({ ref: reference, path: text.max(4096), agent, after }),
    output: z.object({
      ref: z.string(),
      path: z.string(),
      size: z.int(),
      encoding: z.enum(["utf-8", "base64"]),
      content: z.string(),
    }),
  },
  render: {
    summary: "Fill the `{{ name }}` variables in a skill's content.",
    scope: "viewer",
    http: { method: "POST", path: "/skills/{ref}/render" },
    input: z.strictObject({
      ref: reference,
      variables: z.record(z.string(), z.unknown()).default({}),
      agent,
      after,
    }),
    output: z.object({
      ref: z.string(),
      content: z.string(),
      filled: z.array(z.string()),
      unknown: z.array(z.string()).describe("Variables with no value, left as they were."),
    }),
  },
  listSelectionCounts: {
    summary: "Count how often each version was selected, offered, loaded by a model and missed.",
    scope: "viewer",
    http: { method: "GET", path: "/selection-counts" },
    input: z.strictObject({ name: skillName.optional() }),
    output: z.object({
      counts: z.array(
        z.object({
          name: z.string(),
          number: z.int(),
          ...usage.shape,
          lastSelectedAt: timestamp.nullable().describe("Null if it was never selected."),
        }),
      ),
    }),
  },
});
