import { z } from "zod";
import { defineEvents, type EventOf } from "../event.ts";

export const sessionDefaults = z.object({
  enabled: z.array(z.string()).describe("The skills that a new session starts with."),
  keepMessages: z.boolean().describe("Whether records keep the message and its matched words."),
});
export type SessionDefaults = z.infer<typeof sessionDefaults>;

export const DEFAULTS_CATEGORY = "session-defaults";
export const INITIAL_DEFAULTS: SessionDefaults = { enabled: [], keepMessages: false };

export const sessionEvents = defineEvents({
  SessionDefaultsChanged: {
    summary: "A tenant's defaults for sessions changed.",
    data: sessionDefaults,
  },
});
export type SessionEvent = EventOf<typeof sessionEvents>;

export function defaultsStream(tenant: string): string {
  return `${DEFAULTS_CATEGORY}/${tenant}`;
}

export function defaultsAfter(history: readonly SessionEvent[]): SessionDefaults {
  return history.at(-1)?.data ?? INITIAL_DEFAULTS;
}
