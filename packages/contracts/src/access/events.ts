import { z } from "zod";
import { defineEvents, type EventOf } from "../event.ts";
import { sha256Hex } from "../skills/version.ts";
import { scope } from "./scope.ts";

export const accessEvents = defineEvents({
  TenantCreated: {
    summary: "A tenant was created.",
    schemaVersion: 1,
    data: z.object({ tenant: z.string() }),
  },
  TokenCreated: {
    summary: "A token was created. Only its hash is kept.",
    schemaVersion: 1,
    data: z.object({
      id: z.string(),
      name: z.string(),
      tenant: z.string(),
      scope,
      hash: sha256Hex,
    }),
  },
});
export type AccessEvent = EventOf<typeof accessEvents>;
