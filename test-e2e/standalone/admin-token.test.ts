import { createClient } from "@skillplane/client";
import { expect, onTestFinished, test } from "vitest";
import { startEmbedded } from "../support/systems.ts";

test("a new SKILLPLANE_ADMIN_TOKEN revokes the old one, and the last owner stays", async () => {
  const system = await startEmbedded();
  onTestFinished(() => system.stop());
  const { url, ownerToken } = system.address;

  await system.server().stop();
  system.env.SKILLPLANE_ADMIN_TOKEN = "the-second-secret";
  await system.restart();

  await expect(createClient({ url, token: ownerToken }).whoAmI()).rejects.toThrow("was revoked");
  const owner = createClient({ url, token: "the-second-secret" });
  const { id } = await owner.whoAmI();
  await expect(owner.revokeToken({ id })).rejects.toMatchObject({ code: "last_owner" });

  const second = await owner.createToken({ scope: "owner" });
  const outcomes = await Promise.allSettled([
    owner.revokeToken({ id: second.id }),
    createClient({ url, token: second.token }).revokeToken({ id }),
  ]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});
