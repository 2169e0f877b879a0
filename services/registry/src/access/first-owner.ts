import { DEFAULT_TENANT, Problem } from "@skillplane/contracts";
import { hashToken, type Platform, retryOnConflict, systemActor } from "@skillplane/service-kit";
import { changeToken, isPermanentOwner, replaceAdminToken } from "./revocation.ts";
import { recordToken } from "./tokens.ts";

/** Makes the token the first owner, unless another replica has already created one. */
export function createFirstOwner(platform: Platform, token: string): Promise<void> {
  return grantOwner(platform, "first-owner", token);
}

/**
 * Makes the token from `SKILLPLANE_ADMIN_TOKEN` an owner, and revokes the one that the variable
 * held before. False for a revoked token, which changes nothing: a replica that restarts with the
 * old value must not undo a rotation.
 */
export async function acceptAdminToken(platform: Platform, token: string): Promise<boolean> {
  const { tokens } = platform;
  if (!tokens.recordOf(token)) {
    // Replicas that start together must agree on the id.
    await grantOwner(platform, `admin-${hashToken(hashToken(token)).slice(0, 10)}`, token);
  }
  const record = tokens.recordOf(token);
  if (!record || record.revokedAt) return false;
  if (!isPermanentOwner(record)) {
    throw new Problem(
      "invalid_input",
      `SKILLPLANE_ADMIN_TOKEN holds the token "${record.name}", which expires or is not an ` +
        "owner. Set it to a new secret.",
    );
  }

  await retryOnConflict(() =>
    changeToken(platform, systemActor(DEFAULT_TENANT), record, (all, history) =>
      replaceAdminToken(all, history, record.id),
    ),
  );
  return true;
}

async function grantOwner({ events, tokens }: Platform, id: string, token: string): Promise<void> {
  const grant = { id, name: "owner", tenant: DEFAULT_TENANT, scope: "owner" } as const;
  await retryOnConflict(() => recordToken(events, systemActor(DEFAULT_TENANT), grant, token));
  await tokens.follower.catchUp();
}
