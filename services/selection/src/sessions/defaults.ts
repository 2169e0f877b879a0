import type { SessionDefaults, SessionEvent } from "@skillplane/contracts";

export const DEFAULTS_CATEGORY = "session-defaults";
export const INITIAL_DEFAULTS: SessionDefaults = { enabled: [], keepMessages: false };

export function defaultsStream(tenant: string): string {
  return `${DEFAULTS_CATEGORY}/${tenant}`;
}

export function defaultsAfter(history: readonly SessionEvent[]): SessionDefaults {
  return history.at(-1)?.data ?? INITIAL_DEFAULTS;
}
