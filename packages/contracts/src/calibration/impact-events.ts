import { z } from "zod";
import { defineEvents, type EventOf } from "../event.ts";
import { sha256Hex } from "../skills/version.ts";
import { storedScorer } from "./scenarios.ts";

/** The category of the streams that hold impact checks. The registry's release gate follows it. */
export const IMPACT_CATEGORY = "impact";

export const impactEvents = defineEvents({
  ImpactChecked: {
    summary: "Versions were checked for the scenarios whose results they change.",
    data: z.object({
      id: z.string(),
      catalogueEvent: z.string().nullable().describe("The last catalogue event that it saw."),
      scenarioEvent: z.string().nullable().describe("The last change of scenarios that it saw."),
      scorer: storedScorer,
      details: sha256Hex.describe("The blob that lists the scenarios whose results change."),
      versions: z.array(
        z.object({
          name: z.string(),
          number: z.int(),
          passed: z.boolean(),
          regressions: z.int(),
          fixes: z.int(),
          alsoFires: z
            .int()
            .optional()
            .describe("How many skills newly load for others' messages. Absent if none does."),
        }),
      ),
    }),
  },
});
export type ImpactEvent = EventOf<typeof impactEvents>;
