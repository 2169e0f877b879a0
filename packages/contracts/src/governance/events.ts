import { z } from "zod";
import { defineEvents, type EventOf } from "../event.ts";
import { policy } from "./policy.ts";

/** The category of the streams that hold each tenant's policy. */
export const POLICY_CATEGORY = "policy";

export const policyEvents = defineEvents({
  PolicySet: {
    summary: "A tenant's policy changed. The event holds all of it.",
    // The events that 0.1.0 stored lack these fields.
    data: z.object({
      policy: policy.partial({ approvals: true, reviewedSources: true, draftExamples: true }),
    }),
  },
});
export type PolicyEvent = EventOf<typeof policyEvents>;
