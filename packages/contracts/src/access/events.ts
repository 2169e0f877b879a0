import { z } from "zod";
import { defineEvents, type EventOf } from "../event.ts";
import { sha256Hex } from "../skills/version.ts";
import { timestamp } from "../values.ts";
import { scope } from "./scope.ts";

export const tokenInfo = z.object({
  id: z.string(),
  name: z.string(),
  tenant: z.string(),
  scope,
  /** The teams that the token's holder belongs to. */
  teams: z.array(z.string()).optional(),
  /** The source that the token is bound to. */
  source: z.string().optional(),
  /** The token is part of a shared URL, and may only list and download skills. */
  skillsOnly: z.boolean().optional(),
  expiresAt: timestamp.optional(),
});
export type TokenInfo = z.infer<typeof tokenInfo>;

export const accessEvents = defineEvents({
  TenantCreated: {
    summary: "A tenant was created.",
    data: z.object({ tenant: z.string() }),
  },
  TokenCreated: {
    summary: "A token was created. Only its hash is kept.",
    data: tokenInfo.extend({ hash: sha256Hex }),
  },
  TokenRevoked: {
    summary: "A token was revoked, for good.",
    data: z.object({ id: z.string() }),
  },
  AdminTokenChanged: {
    summary: "The server was started with another token in SKILLPLANE_ADMIN_TOKEN.",
    data: z.object({ id: z.string() }),
  },
});
export type AccessEvent = EventOf<typeof accessEvents>;
