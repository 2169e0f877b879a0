import { Problem, scopes, shortText, tenantName } from "@skillplane/contracts";
import type { Grant } from "../access/tokens.ts";
import type { OidcSettings } from "./settings.ts";

type Claims = Record<string, unknown>;

export type OidcGrant = Grant & { expiresAt: string };

/** The last moment that an ISO timestamp can name. */
const END_OF_TIME = Date.UTC(9999, 11, 31);

/** What the verified claims of an access token grant. */
export function grantOf(claims: Claims, settings: OidcSettings): OidcGrant | Problem {
  const subject = shortText.safeParse(claims.sub).data;
  if (!subject)
    return new Problem("unauthenticated", 'The access token has no usable "sub" claim.');

  const granted = rolesIn(read(claims, settings.rolesClaim)).map((role) =>
    settings.roles.get(role),
  );
  const scope = scopes.findLast((candidate) => granted.includes(candidate));
  if (!scope) {
    return new Problem(
      "forbidden",
      `The access token's "${settings.rolesClaim}" claim holds no role that gives access. ` +
        "Ask an admin for one of the roles in SKILLPLANE_OIDC_ROLES.",
    );
  }

  const tenant = tenantOf(claims, settings);
  if (tenant instanceof Problem) return tenant;
  return {
    id: `oidc:${subject}`,
    name: shortText.safeParse(read(claims, settings.nameClaim)).data ?? subject,
    tenant,
    scope,
    expiresAt: new Date(Math.min(Number(claims.exp) * 1000, END_OF_TIME)).toISOString(),
  };
}

function tenantOf(claims: Claims, { tenant }: OidcSettings): string | Problem {
  if ("name" in tenant) return tenant.name;
  // Some providers send every mapped attribute as a list.
  const [name, ...others] = [read(claims, tenant.claim)].flat();
  const parsed = tenantName.safeParse(name);
  if (parsed.success && others.length === 0) return parsed.data;
  return new Problem(
    "forbidden",
    `The access token's "${tenant.claim}" claim must name exactly one tenant.`,
  );
}

/** A list, or words with spaces between them as in OAuth's `scope`. */
function rolesIn(value: unknown): string[] {
  if (typeof value === "string") return value.split(" ");
  return Array.isArray(value) ? value : [];
}

/** A claim's name may itself hold dots, as a URL does. Otherwise they lead into nested claims. */
function read(claims: Claims, name: string): unknown {
  if (Object.hasOwn(claims, name)) return claims[name];
  return name.split(".").reduce<unknown>((value, key) => (value as Claims | null)?.[key], claims);
}
