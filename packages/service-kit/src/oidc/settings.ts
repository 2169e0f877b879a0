import { DEFAULT_TENANT, type Scope, scope, scopes, tenantName } from "@skillplane/contracts";
import { z } from "zod";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Demands TLS, since someone who could swap the provider's keys in transit could forge any token. */
export const providerUrl = z.string().refine((text) => {
  if (!URL.canParse(text)) return false;
  const { protocol, hostname } = new URL(text);
  return protocol === "https:" || (protocol === "http:" && LOOPBACK.test(hostname));
}, "must be an https URL, or an http URL on loopback");

const roles = z.string().transform((text, context) => {
  const mapped = new Map<string, Scope>();
  for (const entry of text.split(",")) {
    const cut = entry.lastIndexOf("=");
    const role = entry.slice(0, Math.max(0, cut)).trim();
    const granted = scope.safeParse(entry.slice(cut + 1).trim());
    if (!role || !granted.success || mapped.has(role)) {
      context.addIssue(
        `must list each role once, as in "staff=viewer,authors=operator". The scopes are ${scopes.join(", ")}`,
      );
      return z.NEVER;
    }
    mapped.set(role, granted.data);
  }
  return mapped;
});

export const oidcVariables = z.object({
  SKILLPLANE_OIDC_ISSUER: providerUrl.optional(),
  SKILLPLANE_OIDC_AUDIENCE: z.string().optional(),
  SKILLPLANE_OIDC_JWKS_URL: providerUrl.optional(),
  SKILLPLANE_OIDC_ROLES: roles.optional(),
  SKILLPLANE_OIDC_ROLES_CLAIM: z.string().default("roles"),
  SKILLPLANE_OIDC_TENANT: tenantName.optional(),
  SKILLPLANE_OIDC_TENANT_CLAIM: z.string().optional(),
  SKILLPLANE_OIDC_NAME_CLAIM: z.string().default("email"),
  SKILLPLANE_OIDC_CLIENT_ID: z.string().optional(),
  SKILLPLANE_OIDC_LOGIN_PARAMS: z.string().default("scope=openid profile email"),
});
type OidcVariables = z.infer<typeof oidcVariables>;

const REQUIRED = [
  "SKILLPLANE_OIDC_ISSUER",
  "SKILLPLANE_OIDC_AUDIENCE",
  "SKILLPLANE_OIDC_ROLES",
] as const;

export function checkOidcVariables(given: OidcVariables, context: z.RefinementCtx): void {
  const refuse = (name: keyof OidcVariables, message: string): void =>
    context.addIssue({ code: "custom", path: [name], message });
  const { SKILLPLANE_OIDC_CLIENT_ID: clientId } = given;

  if (clientId || REQUIRED.some((name) => given[name])) {
    for (const name of REQUIRED) if (!given[name]) refuse(name, "must be set for company login");
  }
  if (clientId && clientId === given.SKILLPLANE_OIDC_AUDIENCE) {
    const message = "must differ from the client id, or ID tokens would pass as access tokens";
    refuse("SKILLPLANE_OIDC_AUDIENCE", message);
  }
  if (given.SKILLPLANE_OIDC_TENANT && given.SKILLPLANE_OIDC_TENANT_CLAIM) {
    refuse("SKILLPLANE_OIDC_TENANT", "must be unset, since SKILLPLANE_OIDC_TENANT_CLAIM is set");
  }
}

export interface OidcSettings {
  issuer: string;
  audience: string;
  jwksUrl: string | undefined;
  roles: ReadonlyMap<string, Scope>;
  rolesClaim: string;
  nameClaim: string;
  tenant: { claim: string } | { name: string };
}

export function oidcSettings(given: OidcVariables): OidcSettings | undefined {
  const [issuer, audience] = [given.SKILLPLANE_OIDC_ISSUER, given.SKILLPLANE_OIDC_AUDIENCE];
  const { SKILLPLANE_OIDC_ROLES: roles, SKILLPLANE_OIDC_TENANT_CLAIM: claim } = given;
  if (!issuer || !audience || !roles) return undefined;
  return {
    issuer,
    audience,
    jwksUrl: given.SKILLPLANE_OIDC_JWKS_URL,
    roles,
    rolesClaim: given.SKILLPLANE_OIDC_ROLES_CLAIM,
    nameClaim: given.SKILLPLANE_OIDC_NAME_CLAIM,
    tenant: claim ? { claim } : { name: given.SKILLPLANE_OIDC_TENANT ?? DEFAULT_TENANT },
  };
}
