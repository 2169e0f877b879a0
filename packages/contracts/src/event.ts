import type { z } from "zod";

export interface EventDeclaration {
  summary: string;
  /** 1 unless declared. Raise it, and add an upgrade, whenever `data` changes incompatibly. */
  schemaVersion: number;
  data: z.ZodObject;
  /** For each earlier schema version, how its data becomes that of the next. */
  upgrades?: Record<number, (data: Record<string, unknown>) => Record<string, unknown>>;
}

type Declared = Omit<EventDeclaration, "schemaVersion"> & { schemaVersion?: number };

export function defineEvents<const D extends Record<string, Declared>>(
  declarations: D,
): { [Type in keyof D]: D[Type] & { schemaVersion: number } } {
  const entries = Object.entries(declarations);
  return Object.fromEntries(
    entries.map(([type, own]) => [type, { schemaVersion: 1, ...own }]),
  ) as never;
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
