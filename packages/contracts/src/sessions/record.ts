import { z } from "zod";
import {
  attachment,
  confidence,
  consideredSkill,
  reason,
  scorerId,
  selectedSkill,
  selectionBudget,
  selectionMode,
  shortlistedSkill,
} from "../selection/plan.ts";
import { timestamp } from "../values.ts";

const refs = z.array(z.string());

/** A request with its session's state merged in: all that a selection needs except the user's text. */
const turnRequest = z.object({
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

const sinceScorers = "Absent from the records of 0.1.0.";
const recordedConfidence = confidence.optional().describe(sinceScorers);

export const recordedSkill = selectedSkill
  .pick({ name: true, ref: true, via: true, score: true, loaded: true })
  .extend({ confidence: recordedConfidence, reasons: z.array(reason.partial({ matched: true })) });
export type RecordedSkill = z.infer<typeof recordedSkill>;

export const recordedOffer = shortlistedSkill.omit({ summary: true });
export type RecordedOffer = z.infer<typeof recordedOffer>;

export const selectionRecord = z.object({
  id: z.string(),
  session: z.string(),
  time: timestamp,
  traceId: z.string(),
  catalogueEvent: z.string().nullable().describe("The id of the catalogue's last event."),
  message: z.string().optional().describe("Kept only if the tenant turned that on."),
  attachments: z.array(attachment).optional().describe("Kept only with the message."),
  attachmentCount: z.int().optional().describe(sinceScorers),
  request: turnRequest.extend({
    budget: selectionBudget.extend({ shortlist: z.int().optional().describe(sinceScorers) }),
  }),
  scorer: scorerId.optional().describe(sinceScorers),
  selected: z.array(recordedSkill),
  shortlist: z.array(recordedOffer).optional().describe(sinceScorers),
  considered: z.array(consideredSkill.extend({ confidence: recordedConfidence })),
  warnings: z.array(z.string()).optional().describe(sinceScorers),
});
export type SelectionRecord = z.infer<typeof selectionRecord>;

export const turnOutcome = z
  .enum(["selected", "shortlist", "nothing", "recovered"])
  .describe(
    "`selected`: a skill was named, scored or carried. `shortlist`: skills were only offered. " +
      "`nothing`: neither. `recovered`: the model then loaded a skill that was not selected.",
  );
export type TurnOutcome = z.infer<typeof turnOutcome>;

const likelyMiss = z.object({
  name: z.string(),
  ref: z.string(),
  by: z.enum(["model", "user"]).describe("The model loaded the skill, or the user named it next."),
});
export type LikelyMiss = z.infer<typeof likelyMiss>;

/** A record, with what came of it. */
export const listedSelection = selectionRecord.extend({
  outcome: turnOutcome,
  misses: z.array(likelyMiss).describe("The skills that it likely should have selected."),
});
export type ListedSelection = z.infer<typeof listedSelection>;
