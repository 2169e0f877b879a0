import type { z } from "zod";

export interface EventDeclaration {
  summary: string;
  /** Raise it, and add an upgrade, whenever `data` changes incompatibly. */
  schemaVersion: number;
  data: z.ZodObject;
  /** For each earlier schema version, how its data becomes that of the next. */
  upgrades?: Record<number, (data: Record<string, unknown>) => Record<string, unknown>>;
}

export function defineEvents<const D extends Record<string, EventDeclaration>>(declarations: D): D {
  return declarations;
}

/** The tagged union of a group of events. */
export type EventOf<D extends Record<string, EventDeclaration>> = {
  [Type in keyof D]: { type: Type; data: z.output<D[Type]["data"]> };
}[keyof D];

/** An event as the log gives it back. */
export type Recorded<E> = E & {
  id: string;
  time: string;
  position: string;
  metadata: { tenant: string; actor: string; tokenId?: string; traceparent?: string };
};
