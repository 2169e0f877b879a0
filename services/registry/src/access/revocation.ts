import { type AccessEvent, isProblem, Problem } from "@skillplane/contracts";
import {
  type Actor,
  type Decision,
  type Platform,
  retryOnConflict,
  systemActor,
  type TokenRecord,
} from "@skillplane/service-kit";

/** An owner token that is not revoked and never expires. At least one must always remain. */
export function isPermanentOwner({ scope, expiresAt, revokedAt }: TokenRecord): boolean {
  return scope === "owner" && expiresAt === undefined && revokedAt === undefined;
}

export function revoke(all: readonly TokenRecord[], id: string): Decision<AccessEvent> {
  const token = all.find((record) => record.id === id);
  if (!token || token.revokedAt) return [];
  if (isPermanentOwner(token) && !all.some((other) => other !== token && isPermanentOwner(other))) {
    return new Problem(
      "last_owner",
      "This is the last owner token that does not expire, and without one nobody could manage " +
        "tenants. Create another first: skillplane token create --scope owner",
    );
  }
  return [{ type: "TokenRevoked", data: { id } }];
}

export function replaceAdminToken(
  all: readonly TokenRecord[],
  history: readonly AccessEvent[],
  id: string,
): Decision<AccessEvent> {
  const replaced = history.findLast((event) => event.type === "AdminTokenChanged")?.data.id;
  if (replaced === id) return [];
  const revoked = replaced === undefined ? [] : revoke(all, replaced);
  if (revoked instanceof Problem) return revoked;
  return [{ type: "AdminTokenChanged", data: { id } }, ...revoked];
}

/**
 * Runs a command on a token. All owner tokens share one stream, so that two owners who revoke each
 * other at the same moment cannot both succeed.
 */
export async function changeToken(
  { events, tokens }: Platform,
  actor: Actor,
  { id, scope }: TokenRecord,
  decide: (all: TokenRecord[], history: AccessEvent[]) => Decision<AccessEvent>,
): Promise<void> {
  await events.run<AccessEvent>({
    stream: scope === "owner" ? "token/owners" : `token/${id}`,
    actor,
    decide: async (history) => {
      await tokens.follower.catchUp();
      return decide(tokens.all(), history);
    },
  });
  await tokens.follower.catchUp();
}

/** Revokes tokens again whose revocation was lost in a database restore or failover. */
export async function revokeAgain(
  platform: Platform,
  revoked: readonly TokenRecord[],
): Promise<void> {
  const ids = new Set(revoked.map(({ id }) => id));
  for (const token of platform.tokens.all()) {
    if (!ids.has(token.id) || token.revokedAt) continue;
    try {
      await retryOnConflict(() =>
        changeToken(platform, systemActor(token.tenant), token, (all) => revoke(all, token.id)),
      );
    } catch (error) {
      if (!isProblem(error, "last_owner")) throw error;
      platform.logger.warn({ tokenId: token.id }, "a revoked token works again, as the last owner");
    }
  }
}
