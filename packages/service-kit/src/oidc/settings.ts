import {
  DEFAULT_TENANT,
  type Scope,
  scope,
  scopes,
  teamName,
  tenantName,
} from "@skillplane/contracts";
import { z } from "zod";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** RFC 6749, section 3.3, with the spaces between scopes. */
const OAUTH_SCOPES = /^[\x20\x21\x23-\x5b\x5d-\x7e]*$/;
/** Entra ID sends `preferred_username`, or `upn` in a v1.0 token. Cognito sends `username`. */
const NAME_CLAIMS = "email,preferred_username,upn,username,name";

export function isLoopback(hostname: string): boolean {
  return LOOPBACK.test(hostname);
}

/** Demands TLS, since someone who could swap the provider's keys in transit could forge any token. */
export const providerUrl = z.string().refine((text) => {
  if (!URL.canParse(text)) return false;
  const { protocol, hostname } = new URL(text);
  return protocol === "https:" || (protocol === "http:" && isLoopback(hostname));
}, "must be an https URL, or an http URL on loopback");

const list = z
  .string()
  .transform((text) => text.split(",").map((entry) => entry.trim()))
  .refine((entries) => !entries.includes(""), "must be one value, or several joined by commas");

/** `key=value` pairs joined by commas. A key may itself hold `=`. */
function pairs<Value>(
  value: z.ZodType<Value>,
  message: string,
): z.ZodType<Map<string, Value>, string> {
  return z.string().transform((text, context) => {
    const mapped = new Map<string, Value>();
    for (const entry of text.split(",")) {
      const cut = entry.lastIndexOf("=");
      const key = entry.slice(0, Math.max(0, cut)).trim();
      const parsed = value.safeParse(entry.slice(cut + 1).trim());
      if (!key || !parsed.success || mapped.has(key)) {
        context.addIssue(message);
        return z.NEVER;
      }
      mapped.set(key, parsed.data);
    }
    return mapped;
  });
}

const roles = pairs(
  scope,
  `must list each role once, as in "staff=viewer,authors=operator". The scopes are ${scopes.join(", ")}`,
);

const teams = pairs(
  teamName,
  'must list each group once with its team, as in "fin-eu=finance,fin-us=finance"',
);

const loginParams = z
  .string()
  .transform((text) => Object.fromEntries(new URLSearchParams(text)))
  .refine(
    (parameters) => OAUTH_SCOPES.test(parameters.scope ?? ""),
    "must have a scope of printable ASCII, with no quote or backslash",
  );

export const oidcVariables = z.object({
  SKILLPLANE_OIDC_ISSUER: providerUrl.optional(),
  SKILLPLANE_OIDC_AUDIENCE: list.optional(),
  SKILLPLANE_OIDC_ACCEPT_ID_TOKENS: z.stringbool().default(false),
  SKILLPLANE_OIDC_JWKS_URL: providerUrl.optional(),
  SKILLPLANE_OIDC_ROLES: roles.optional(),
  SKILLPLANE_OIDC_ROLES_CLAIM: z.string().default("roles"),
  SKILLPLANE_OIDC_TEAMS: teams.optional(),
  SKILLPLANE_OIDC_TEAMS_CLAIM: z.string().optional(),
  SKILLPLANE_OIDC_TENANT: tenantName.optional(),
  SKILLPLANE_OIDC_TENANT_CLAIM: z.string().optional(),
  SKILLPLANE_OIDC_SUBJECT_CLAIM: z.string().default("sub"),
  SKILLPLANE_OIDC_NAME_CLAIM: list.prefault(NAME_CLAIMS),
  SKILLPLANE_OIDC_CLIENT_ID: z.string().optional(),
  SKILLPLANE_OIDC_LOGIN_PARAMS: loginParams.prefault("scope=openid profile email"),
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
  if (given.SKILLPLANE_OIDC_TEAMS && !given.SKILLPLANE_OIDC_TEAMS_CLAIM) {
    const message = "must name the claim that holds the groups, since SKILLPLANE_OIDC_TEAMS is set";
    refuse("SKILLPLANE_OIDC_TEAMS_CLAIM", message);
  }
  if (given.SKILLPLANE_OIDC_TENANT && given.SKILLPLANE_OIDC_TENANT_CLAIM) {
    refuse("SKILLPLANE_OIDC_TENANT", "must be unset, since SKILLPLANE_OIDC_TENANT_CLAIM is set");
  }
}

export interface TeamSettings {
  claim: string;
  /** Each group's team. Without it, every group is a team of the same name. */
  byGroup: ReadonlyMap<string, string> | undefined;
}

export interface OidcSettings {
  issuer: string;
  audiences: string[];
  /** The console's. */
  clientId: string | undefined;
  acceptsIdTokens: boolean;
  jwksUrl: string | undefined;
  roles: ReadonlyMap<string, Scope>;
  rolesClaim: string;
  subjectClaim: string;
  /** In order of preference. */
  nameClaims: string[];
  teams: TeamSettings | undefined;
  tenant: { claim: string } | { name: string };
}

export function oidcSettings(given: OidcVariables): OidcSettings | undefined {
  const {
    SKILLPLANE_OIDC_ISSUER: issuer,
    SKILLPLANE_OIDC_AUDIENCE: audiences,
    SKILLPLANE_OIDC_ROLES: roles,
    SKILLPLANE_OIDC_TEAMS_CLAIM: teamsClaim,
    SKILLPLANE_OIDC_TENANT_CLAIM: tenantClaim,
    SKILLPLANE_OIDC_TENANT: tenant = DEFAULT_TENANT,
  } = given;
  if (!issuer || !audiences || !roles) return undefined;
  return {
    issuer,
    audiences,
    clientId: given.SKILLPLANE_OIDC_CLIENT_ID,
    acceptsIdTokens: given.SKILLPLANE_OIDC_ACCEPT_ID_TOKENS,
    jwksUrl: given.SKILLPLANE_OIDC_JWKS_URL,
    roles,
    rolesClaim: given.SKILLPLANE_OIDC_ROLES_CLAIM,
    subjectClaim: given.SKILLPLANE_OIDC_SUBJECT_CLAIM,
    nameClaims: given.SKILLPLANE_OIDC_NAME_CLAIM,
    teams: teamsClaim ? { claim: teamsClaim, byGroup: given.SKILLPLANE_OIDC_TEAMS } : undefined,
    tenant: tenantClaim ? { claim: tenantClaim } : { name: tenant },
  };
}
