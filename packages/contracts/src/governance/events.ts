import { z } from "zod";
import { defineEvents, type EventOf } from "../event.ts";
import { policy } from "./policy.ts";

export const policyEvents = defineEvents({
  PolicySet: {
    summary: "A tenant's policy changed. The event holds all of it.",
    data: z.object({ policy }),
  },
});
export type PolicyEvent = EventOf<typeof policyEvents>;
