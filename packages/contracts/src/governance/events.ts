import { z } from "zod";
import { defineEvents, type EventOf } from "../event.ts";
import { policy } from "./policy.ts";

export const policyEvents = defineEvents({
  PolicySet: {
    summary: "A tenant's policy changed. The event holds all of it.",
    // The events that 0.1.0 stored lack these two fields.
    data: z.object({ policy: policy.partial({ approvals: true, reviewedSources: true }) }),
  },
});
export type PolicyEvent = EventOf<typeof policyEvents>;
