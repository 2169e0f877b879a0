import { MAX_TEAMS, Problem, teamName } from "@skillplane/contracts";
import { type Claims, overageOf, readClaim, stringsIn } from "./claims.ts";
import type { TeamSettings } from "./settings.ts";

/** The teams that an access token names. It refuses where it cannot give all of them. */
export function teamsOf(claims: Claims, { claim, byGroup }: TeamSettings): string[] | Problem {
  const overage = overageOf(claims, claim);
  if (overage) return new Problem("forbidden", overage);

  const groups = stringsIn(readClaim(claims, claim));
  const names = groups.map((group) => (byGroup ? byGroup.get(group) : withoutLeadingSlash(group)));
  const teams = new Set(names.flatMap((name) => teamName.safeParse(name).data ?? []));
  if (teams.size <= MAX_TEAMS) return [...teams];
  return new Problem(
    "forbidden",
    `The access token's "${claim}" claim names ${teams.size} teams, and the limit is ${MAX_TEAMS}. ` +
      "Ask an admin to list the groups that are teams in SKILLPLANE_OIDC_TEAMS.",
  );
}

/** Keycloak sends a group's path. Its parents stay, since /eu/sales and /us/sales are two teams. */
function withoutLeadingSlash(group: string): string {
  return group.replace(/^\//, "");
}
