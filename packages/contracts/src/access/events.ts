import { z } from "zod";
import { defineEvents, type EventOf } from "../event.ts";
import { sha256Hex } from "../skills/version.ts";
import { timestamp } from "../values.ts";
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
      source: z.string().optional(),
      skillsOnly: z.boolean().optional(),
      expiresAt: timestamp.optional(),
      hash: sha256Hex,
    }),
  },
  TokenRevoked: {
    summary: "A token was revoked, for good.",
    schemaVersion: 1,
    data: z.object({ id: z.string() }),
  },
  AdminTokenChanged: {
    summary: "The server was started with another token in SKILLPLANE_ADMIN_TOKEN.",
    schemaVersion: 1,
    data: z.object({ id: z.string() }),
  },
});
export type AccessEvent = EventOf<typeof accessEvents>;
