import { z } from "zod";
import { defineOperations } from "../operation.ts";
import { etagInput, etagOutput } from "../preconditions.ts";
import { attachments, references, sessionId, userMessage } from "../selection/operations.ts";
import { selectionMode, selectionPlan } from "../selection/plan.ts";
import { skillName } from "../skills/reference.ts";
import { after, nextCursor, pageRequest, position, text, timestamp } from "../values.ts";
import { sessionDefaults } from "./events.ts";
import {
  listedSelection,
  recordedOffer,
  recordedSkill,
  selectionRecord,
  turnOutcome,
} from "./record.ts";

const sessionInfo = z.object({
  session: z.string(),
  mode: selectionMode,
  pinned: z.array(z.string()),
  disabled: z.array(z.string()).describe("Never selected in this session."),
  enabled: z.array(z.string()).describe("Toggled on in the skills area."),
  loaded: z.array(z.string()).describe("The enabled skills that are in the prompt."),
  carried: z.array(z.string()),
  updatedAt: timestamp.nullable().describe("Null until the session is first used."),
  ...etagOutput,
});
export type SessionInfo = z.infer<typeof sessionInfo>;

const areaSkill = z.object({
  name: z.string(),
  description: z.string(),
  tags: z.array(z.string()),
  hasScripts: z.boolean(),
  hasResources: z.boolean(),
  status: z.enum(["available", "enabled", "loaded"]),
});
export type AreaSkill = z.infer<typeof areaSkill>;

const difference = z.object({
  name: z.string(),
  recorded: recordedSkill.omit({ reasons: true }).nullable(),
  replayed: recordedSkill.omit({ reasons: true }).nullable(),
  recordedOffer: recordedOffer.nullable().describe("Its entry in the record's shortlist."),
  replayedOffer: recordedOffer.nullable(),
});
export type ReplayDifference = z.infer<typeof difference>;

const session = { session: sessionId, after };
const toggle = z.strictObject({ ...session, name: skillName, ...etagInput });
const selectionsRequest = { outcome: turnOutcome.optional(), ...pageRequest };
const selectionsPage = z.object({ selections: z.array(listedSelection), nextCursor });

export const sessionOperations = defineOperations("selection", {
  listSessions: {
    summary: "List sessions, by id or the last used first.",
    scope: "operator",
    http: { method: "GET", path: "/sessions" },
    input: z.strictObject({
      query: text.max(256).optional().describe("Only ids that hold this text, in any letter case."),
      order: z.enum(["id", "recent"]).default("id"),
      ...pageRequest,
    }),
    output: z.object({ sessions: z.array(sessionInfo), nextCursor }),
  },
  getSession: {
    summary: "Read a session. One that was never used reads as new.",
    scope: "runtime",
    http: { method: "GET", path: "/sessions/{session}" },
    input: z.strictObject(session),
    output: sessionInfo,
  },
  updateSession: {
    summary: "Set a session's mode, pinned skills or disabled skills.",
    scope: "runtime",
    http: { method: "PATCH", path: "/sessions/{session}" },
    input: z.strictObject({
      ...session,
      mode: selectionMode.optional(),
      pinned: references.optional(),
      disabled: z.array(skillName).max(1000).optional(),
      ...etagInput,
    }),
    output: sessionInfo,
  },
  deleteSession: {
    summary:
      "Erase a session, its records, its likely misses and its executions' payloads. It then reads as new.",
    scope: "runtime",
    http: { method: "DELETE", path: "/sessions/{session}" },
    timeoutMs: 120_000,
    input: z.strictObject({ session: sessionId }),
    output: z.object({
      session: z.string(),
      records: z.int().describe("How many records were erased."),
      reports: z.int().describe("How many waiting reports of its likely misses were erased."),
      executions: z.int().describe("How many executions name it, and now have no payloads."),
    }),
  },
  getSkillsArea: {
    summary: "List every active skill with its state in a session.",
    scope: "runtime",
    http: { method: "GET", path: "/sessions/{session}/skills" },
    input: z.strictObject(session),
    output: z.object({ session: sessionInfo, skills: z.array(areaSkill) }),
  },
  enableSkill: {
    summary: "Toggle a skill on. It loads on the next selection and stays in the prompt.",
    scope: "runtime",
    http: { method: "POST", path: "/sessions/{session}/skills/{name}/enable" },
    input: toggle,
    output: sessionInfo,
  },
  disableSkill: {
    summary: "Toggle a skill off. It leaves the prompt, and scoring may still select it.",
    scope: "runtime",
    http: { method: "POST", path: "/sessions/{session}/skills/{name}/disable" },
    input: toggle,
    output: sessionInfo,
  },
  listSelections: {
    summary: "List a session's recorded selections, newest first.",
    scope: "operator",
    http: { method: "GET", path: "/sessions/{session}/selections" },
    input: z.strictObject({ session: sessionId, ...selectionsRequest }),
    output: selectionsPage,
  },
  listAllSelections: {
    summary: "List the recorded selections of all sessions, newest first.",
    scope: "operator",
    http: { method: "GET", path: "/selections" },
    input: z.strictObject(selectionsRequest),
    output: selectionsPage,
  },
  replaySelection: {
    summary: "Rerun a recorded selection, and show what differs.",
    scope: "operator",
    http: { method: "POST", path: "/selections/{id}/replay" },
    timeoutMs: 120_000,
    input: z.strictObject({
      id: z.uuid(),
      catalogue: z.enum(["recorded", "current"]).default("recorded"),
      message: userMessage.optional().describe("Needed when the record kept none."),
      attachments: attachments.optional().describe("The record's own, unless given."),
      after,
    }),
    output: z.object({
      record: selectionRecord,
      replayed: selectionPlan,
      comparable: z
        .boolean()
        .describe("False when the record's scorer could not be used. A warning says why."),
      differences: z.array(difference).describe("Empty unless `comparable`."),
    }),
  },
  getSessionDefaults: {
    summary: "Read the tenant's defaults for sessions.",
    scope: "viewer",
    http: { method: "GET", path: "/session-defaults" },
    input: z.strictObject({ after }),
    output: sessionDefaults.extend(etagOutput),
  },
  setSessionDefaults: {
    summary: "Set the skills that new sessions start with, and whether records keep messages.",
    scope: "admin",
    http: { method: "PATCH", path: "/session-defaults" },
    input: z.strictObject({
      enabled: z.array(skillName).max(100).optional(),
      keepMessages: z.boolean().optional().describe("Turning it off erases the kept messages."),
      ...etagInput,
      after,
    }),
    output: sessionDefaults.extend({ ...etagOutput, position }),
  },
});
