import {
  includesScope,
  Problem,
  type Scope,
  scopes,
  shortText,
  tenantName,
} from "@skillplane/contracts";
import type { Grant } from "../access/tokens.ts";
import { type Claims, overageOf, readClaim, stringsIn } from "./claims.ts";
import type { OidcSettings } from "./settings.ts";
import { teamsOf } from "./teams.ts";

export type OidcGrant = Grant & { expiresAt: string };

/** The last moment that an ISO timestamp can name. */
const END_OF_TIME = Date.UTC(9999, 11, 31);

/** What the verified claims of an access token grant. */
export function grantOf(claims: Claims, settings: OidcSettings): OidcGrant | Problem {
  const subject = subjectOf(claims, settings);
  if (subject instanceof Problem) return subject;
  const scope = scopeOf(claims, settings);
  if (scope instanceof Problem) return scope;
  const tenant = tenantOf(claims, settings);
  if (tenant instanceof Problem) return tenant;

  const teams = settings.teams ? teamsOf(claims, settings.teams) : [];
  // A writer whose teams are unknown would create skills that are open to everyone. Readers need none.
  if (teams instanceof Problem && includesScope(scope, "operator")) return teams;

  return {
    id: `oidc:${subject}`,
    name: nameOf(claims, settings) ?? subject,
    tenant,
    scope,
    ...(Array.isArray(teams) && teams.length > 0 && { teams }),
    expiresAt: new Date(Math.min(Number(claims.exp) * 1000, END_OF_TIME)).toISOString(),
  };
}

/**
 * Only a client's own token falls back on `sub` when the subject claim is missing. For a person
 * that would make a second id, with which they could approve their own version.
 */
function subjectOf(claims: Claims, { subjectClaim }: OidcSettings): string | Problem {
  const isClientItself = claims.sub === (claims.client_id ?? claims.cid);
  const subject = readClaim(claims, subjectClaim) ?? (isClientItself ? claims.sub : undefined);
  // The parsed text is trimmed, which could make two subjects one.
  if (typeof subject === "string" && shortText.safeParse(subject).success) return subject;
  return new Problem(
    "unauthenticated",
    `The access token has no usable "${subjectClaim}" claim. Have the identity provider send it, ` +
      "or name another in SKILLPLANE_OIDC_SUBJECT_CLAIM.",
  );
}

function nameOf(claims: Claims, { nameClaims }: OidcSettings): string | undefined {
  const names = nameClaims.map((claim) => shortText.safeParse(readClaim(claims, claim)).data);
  return names.find((name) => name !== undefined);
}

function scopeOf(claims: Claims, { roles, rolesClaim }: OidcSettings): Scope | Problem {
  const granted = rolesIn(readClaim(claims, rolesClaim)).map((role) => roles.get(role));
  const scope = scopes.findLast((candidate) => granted.includes(candidate));
  if (scope) return scope;
  return new Problem(
    "forbidden",
    overageOf(claims, rolesClaim) ??
      `The access token's "${rolesClaim}" claim holds no role that gives access. ` +
        "Ask an admin for one of the roles in SKILLPLANE_OIDC_ROLES.",
  );
}

/** A list, or words with spaces between them as in OAuth's `scope`. */
function rolesIn(value: unknown): string[] {
  return typeof value === "string" ? value.split(" ") : stringsIn(value);
}

function tenantOf(claims: Claims, { tenant }: OidcSettings): string | Problem {
  if ("name" in tenant) return tenant.name;
  // Some providers send every mapped attribute as a list.
  const [name, ...others] = [readClaim(claims, tenant.claim)].flat();
  const parsed = tenantName.safeParse(name);
  if (parsed.success && others.length === 0) return parsed.data;
  return new Problem(
    "forbidden",
    `The access token's "${tenant.claim}" claim must name exactly one tenant.`,
  );
}
