import { DEFAULT_TENANT, isProblem } from "@skillplane/contracts";
import { hashToken, type Platform, systemActor } from "@skillplane/service-kit";
import { recordToken } from "./tokens.ts";

/** Makes the token an owner of the default tenant, unless a replica was first with another. */
export function createFirstOwner(platform: Platform, token: string): Promise<void> {
  return grantOwner(platform, "first-owner", token);
}

/** Makes the token from `SKILLPLANE_ADMIN_TOKEN` an owner, on a first start or any later one. */
export async function acceptAdminToken(platform: Platform, token: string): Promise<void> {
  if (platform.tokens.find(token)) return;
  // Replicas that start together must agree on the id.
  await grantOwner(platform, `admin-${hashToken(hashToken(token)).slice(0, 6)}`, token);
}

async function grantOwner({ events, tokens }: Platform, id: string, token: string): Promise<void> {
  const grant = { id, name: "owner", tenant: DEFAULT_TENANT, scope: "owner" } as const;
  try {
    await recordToken(events, systemActor(DEFAULT_TENANT), grant, token);
  } catch (error) {
    if (!isProblem(error, "write_conflict")) throw error;
  }
  await tokens.follower.catchUp();
}
