import { z } from "zod";

export const selectionMode = z.enum(["auto", "manual", "off"]);
export type SelectionMode = z.infer<typeof selectionMode>;

export const selectionBudget = z.strictObject({
  skills: z.int().min(0).max(100).default(3),
  depth: z.int().min(0).max(32).default(4).describe("How far dependencies are followed."),
  characters: z.int().min(0).default(32_000).describe("For the selected skills in `prompt`."),
  others: z
    .int()
    .min(0)
    .max(200_000)
    .default(0)
    .describe("Further characters, for a list of the other skills' names and summaries."),
  shortlist: z.int().min(0).max(20).default(5).describe("The most skills in `shortlist`."),
});
export type SelectionBudget = z.infer<typeof selectionBudget>;

export const confidence = z
  .number()
  .min(0)
  .max(1)
  .describe("How likely it is that the message needs the skill.");

export const scorerId = z
  .string()
  .describe("Starts with `hybrid` or `words`. Results of different scorers cannot be compared.");

/** What became of a skill: it is in `selected`, in `shortlist`, or in neither. */
export const selectionOutcome = z.enum(["loaded", "offered", "missed"]);
export type SelectionOutcome = z.infer<typeof selectionOutcome>;

export const attachment = z.strictObject({
  name: z.string().max(1024).describe("The file's name, such as `report.pdf`."),
  type: z.string().max(256).optional().describe("Its media type, such as `application/pdf`."),
});
export type Attachment = z.infer<typeof attachment>;

export const reason = z.object({
  /** Where the match was found. */
  field: z.string(),
  /** The words as the message spells them. */
  matched: z.string(),
  /** What this part added to the score. */
  score: z.number(),
  /** Its fraction of the score. */
  share: z.number(),
});
export type Reason = z.infer<typeof reason>;

export const selectedSkill = z.object({
  name: z.string(),
  ref: z.string(),
  via: z.enum(["explicit", "pinned", "scored", "carried", "dependency"]),
  score: z.number(),
  confidence,
  reasons: z.array(reason),
  summary: z.string(),
  /** False when the content did not fit the budget, so the prompt holds only the summary. */
  loaded: z.boolean(),
  /** For a dependency, the skill that needs it. */
  neededBy: z.string().optional(),
  allowedTools: z.array(z.string()),
  requiredTools: z.array(z.string()),
  optionalTools: z.array(z.string()),
  maxToolCalls: z.int().optional(),
});
export type SelectedSkill = z.infer<typeof selectedSkill>;

export const shortlistedSkill = selectedSkill.pick({
  name: true,
  ref: true,
  summary: true,
  confidence: true,
});
export type ShortlistedSkill = z.infer<typeof shortlistedSkill>;

export const consideredSkill = z.object({
  name: z.string(),
  score: z.number(),
  confidence,
  why: z.string(),
});
export type ConsideredSkill = z.infer<typeof consideredSkill>;

const explainedSkill = consideredSkill.extend({
  selected: z.boolean(),
  outcome: selectionOutcome,
  reasons: z.array(reason),
});
export type ExplainedSkill = z.infer<typeof explainedSkill>;

export const appliedTerm = z.object({
  term: z.string(),
  meaning: z.string(),
  skill: z.string().describe("The skill whose triggers define it."),
});
export type AppliedTerm = z.infer<typeof appliedTerm>;

export const selectionPlan = z.object({
  selected: z.array(selectedSkill),
  shortlist: z.array(shortlistedSkill).describe("Plausible skills that did not load, best first."),
  shortlistPrompt: z
    .string()
    .describe("Offers the shortlist to the model. It goes beside the user's message."),
  considered: z.array(consideredSkill).describe("The best five that did not load."),
  explained: z.array(explainedSkill).optional().describe("An answer for each name in `explain`."),
  glossary: z
    .array(appliedTerm)
    .optional()
    .describe("The glossary's terms in the message, whose meanings were scored with it."),
  prompt: z.string().describe("The section for the system prompt."),
  warnings: z.array(z.string()),
  scorer: scorerId,
});
export type SelectionPlan = z.infer<typeof selectionPlan>;
