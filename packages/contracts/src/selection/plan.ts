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
});
export type SelectionBudget = z.infer<typeof selectionBudget>;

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

export const consideredSkill = z.object({ name: z.string(), score: z.number(), why: z.string() });
export type ConsideredSkill = z.infer<typeof consideredSkill>;

export const selectionPlan = z.object({
  selected: z.array(selectedSkill),
  considered: z.array(consideredSkill).describe("The next five, best first."),
  explained: z
    .array(consideredSkill.extend({ selected: z.boolean(), reasons: z.array(reason) }))
    .optional()
    .describe("An answer for each name in `explain`."),
  prompt: z.string().describe("The section for the system prompt."),
  warnings: z.array(z.string()),
});
export type SelectionPlan = z.infer<typeof selectionPlan>;
