import { z } from "zod";
import { defineOperations } from "../operation.ts";
import { nextCursor, pageRequest, shortText, timestamp } from "../values.ts";
import { tokenInfo } from "./events.ts";
import { MAX_TEAMS, scope, sourceName, teamName, tenantName } from "./scope.ts";

const tokenStatus = z.enum(["active", "expired", "revoked"]);
export type TokenStatus = z.infer<typeof tokenStatus>;

const tokenListing = tokenInfo.extend({
  status: tokenStatus,
  createdAt: timestamp,
  createdBy: z.string(),
  revokedAt: timestamp.optional(),
});
export type TokenListing = z.infer<typeof tokenListing>;

export const accessOperations = defineOperations("registry", {
  createToken: {
    summary: "Create a token. An owner may name another tenant, which is created if it is new.",
    scope: "admin",
    http: { method: "POST", path: "/tokens", status: 201 },
    input: z.strictObject({
      scope,
      tenant: tenantName.optional(),
      name: shortText.optional().describe("Shown as the author of what the token changes."),
      teams: z
        .array(teamName)
        .max(MAX_TEAMS)
        .optional()
        .describe("The token can change these teams' skills, and approve their versions."),
      source: sourceName
        .optional()
        .describe(
          "The token can sync this source, and only read besides. A viewer makes only dry runs.",
        ),
      skillsOnly: z
        .boolean()
        .optional()
        .describe("The viewer token can list and download skills, and read nothing else."),
      expiresAt: z.iso
        .datetime({ offset: true })
        .optional()
        .describe("No token outlives the one that creates it."),
    }),
    output: tokenInfo.extend({ token: z.string().describe("Shown only this once.") }),
  },
  listTokens: {
    summary: "List a tenant's tokens, oldest first, without their secrets.",
    scope: "admin",
    http: { method: "GET", path: "/tokens" },
    input: z.strictObject({
      tenant: tenantName.optional().describe("An owner may name another tenant."),
      status: z.enum([...tokenStatus.options, "all"]).default("active"),
      ...pageRequest,
    }),
    output: z.object({ tokens: z.array(tokenListing), nextCursor }),
  },
  revokeToken: {
    summary: "Revoke a token. Every service refuses it within two seconds.",
    scope: "admin",
    http: { method: "DELETE", path: "/tokens/{id}" },
    input: z.strictObject({ id: shortText }),
    output: tokenListing,
  },
  listTenants: {
    summary: "List tenants by name.",
    scope: "owner",
    http: { method: "GET", path: "/tenants" },
    input: z.strictObject(pageRequest),
    output: z.object({
      tenants: z.array(z.object({ name: z.string(), createdAt: timestamp })),
      nextCursor,
    }),
  },
  whoAmI: {
    summary: "Describe the caller's own token.",
    scope: "viewer",
    forSharing: true,
    http: { method: "GET", path: "/whoami" },
    input: z.strictObject({}),
    output: tokenInfo,
  },
});
