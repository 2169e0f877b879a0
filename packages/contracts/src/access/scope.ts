import { z } from "zod";

/** From least to most: each scope may do all that those before it may. */
export const scopes = ["viewer", "runtime", "operator", "admin", "owner"] as const;
export const scope = z.enum(scopes);
export type Scope = z.infer<typeof scope>;

export function includesScope(held: Scope, needed: Scope): boolean {
  return scopes.indexOf(held) >= scopes.indexOf(needed);
}

export const DEFAULT_TENANT = "default";

export const tenantName = z
  .string()
  .regex(/^[a-z0-9-]{1,64}$/, "must be 1 to 64 lower-case letters, digits or hyphens");

/** The name of a source: a team's folder of skills, which `skillplane sync` publishes. */
export const sourceName = z
  .string()
  .regex(/^\w[\w./-]{0,127}$/, "must be 1 to 128 letters, digits or . _ - /, as in team-skills");

/** Letter case counts, since identity providers tell "Finance" from "finance". */
export const teamName = z
  .string()
  .regex(
    /^[^\s\p{C}](?:[^\p{C}\p{Zl}\p{Zp}]{0,126}[^\s\p{C}])?$/u,
    "must be 1 to 128 printable characters with no space at either end, as in finance",
  );

/** As many groups as Entra ID puts in a token. */
export const MAX_TEAMS = 200;
