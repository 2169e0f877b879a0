import { z } from "zod";
import { defineEvents, type EventOf } from "../event.ts";

/** The category of the streams that hold impact checks. The registry's release gate follows it. */
export const IMPACT_CATEGORY = "impact";

export const impactEvents = defineEvents({
  ImpactChecked: {
    summary: "Versions were checked for the scenarios whose results they change.",
    schemaVersion: 1,
    data: z.object({
      id: z.string(),
      catalogueEvent: z.string().nullable().describe("The last catalogue event that it saw."),
      versions: z.array(
        z.object({
          name: z.string(),
          number: z.int(),
          passed: z.boolean(),
          regressions: z.int(),
          fixes: z.int(),
        }),
      ),
    }),
  },
});
export type ImpactEvent = EventOf<typeof impactEvents>;
