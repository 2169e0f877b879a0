import { z } from "zod";
import {
  confidence,
  consideredSkill,
  reason,
  selectedSkill,
  selectionBudget,
  selectionMode,
} from "../selection/plan.ts";
import { timestamp } from "../values.ts";

const refs = z.array(z.string());

/** A request with its session's state merged in: all that a selection needs, bar the message. */
export const turnRequest = z.object({
  mode: selectionMode,
  explicit: refs,
  pinned: refs,
  carry: refs,
  disabled: refs,
  kept: refs.describe("The versions in the session's last prompt, in its order."),
  agent: z.string().optional(),
  label: z.string().optional(),
  tools: z.array(z.string()).optional(),
  budget: selectionBudget,
  minConfidence: confidence.optional(),
});
export type TurnRequest = z.infer<typeof turnRequest>;

export const recordedSkill = selectedSkill
  .pick({ name: true, ref: true, via: true, score: true, loaded: true })
  .extend({ reasons: z.array(reason.partial({ matched: true })) });
export type RecordedSkill = z.infer<typeof recordedSkill>;

export const selectionRecord = z.object({
  id: z.string(),
  session: z.string(),
  time: timestamp,
  traceId: z.string(),
  catalogueEvent: z.string().nullable().describe("The id of the catalogue's last event."),
  message: z.string().optional().describe("Kept only if the tenant turned that on."),
  request: turnRequest,
  selected: z.array(recordedSkill),
  considered: z.array(consideredSkill),
});
export type SelectionRecord = z.infer<typeof selectionRecord>;
