import { z } from "zod";
import { defineEvents, type EventOf } from "../event.ts";

/** Stands for every tenant, in place of one's name. */
export const EVERY_TENANT = "*";

const offer = z.object({ skill: z.string(), to: z.array(z.string()) });

export const offerEvents = defineEvents({
  SkillOffered: {
    summary: "A skill was offered to these tenants, beside those it was offered to before.",
    data: offer,
  },
  SkillOfferWithdrawn: {
    summary: "A skill is no longer offered to these tenants.",
    data: offer,
  },
});
export type OfferEvent = EventOf<typeof offerEvents>;
