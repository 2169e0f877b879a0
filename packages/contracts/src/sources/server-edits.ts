import { z } from "zod";
import { triggers } from "../skills/version.ts";

/** A scenario without its text. A render scenario has no `shouldSelect`. */
const scenarioLabel = z.object({
  id: z.string(),
  shouldSelect: z.boolean().optional(),
  modelLabelled: z.boolean(),
});
export type ScenarioLabel = z.infer<typeof scenarioLabel>;

const scenarioChanges = z.object({
  names: z.array(z.string()).describe("The skill's name and its former ones, on which ids depend."),
  added: z.array(scenarioLabel).describe("Each label that a scenario was ever given here."),
  removed: z.array(z.string()).describe("The id of each scenario that was ever removed here."),
});
export type ScenarioChanges = z.infer<typeof scenarioChanges>;

const triggerHistory = z.object({
  base: triggers.describe("Those that the tree is last known to have had."),
  between: z.array(triggers).describe("Those released since, which an earlier pull may have got."),
  served: triggers.describe("Those of the `current` version."),
});
export type TriggerHistory = z.infer<typeof triggerHistory>;

/** What was done to a synced skill on the server, for a three-way merge into its tree. */
export const serverEdits = z.object({
  current: z
    .object({
      ref: z.string(),
      triggers: triggerHistory,
      editedFiles: z
        .array(z.string())
        .describe("The other files in which it differs from the sync that it builds on."),
    })
    .nullable()
    .describe("Null until a version is released."),
  scenarios: scenarioChanges.extend({
    synced: z.array(scenarioLabel).describe("Those in the files of the last sync."),
    inherited: z.boolean().describe("The last sync had none, so an earlier version's still count."),
  }),
});
export type ServerEdits = z.infer<typeof serverEdits>;
