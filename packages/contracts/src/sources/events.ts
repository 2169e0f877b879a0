import { z } from "zod";
import { defineEvents, type EventOf } from "../event.ts";
import { sourceSettings } from "./settings.ts";

export const sourceEvents = defineEvents({
  SourceConfigured: {
    summary: "A source's prefix or exclusions changed. The event holds both.",
    data: z.object({ source: z.string(), ...sourceSettings.shape }),
  },
});
export type SourceEvent = EventOf<typeof sourceEvents>;
