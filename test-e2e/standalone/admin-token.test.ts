import { randomUUID } from "node:crypto";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createClient } from "@skillplane/client";
import { expect, onTestFinished, test } from "vitest";
import { folder } from "../support/files.ts";
import { run } from "../support/processes.ts";
import { startEmbedded } from "../support/systems.ts";

test("a new SKILLPLANE_ADMIN_TOKEN revokes the old one, and the last owner stays", async () => {
  const system = await startEmbedded();
  onTestFinished(() => system.stop());
  const { url, ownerToken } = system.address;

  const secondSecret = randomUUID();
  await system.server().stop();
  system.env.SKILLPLANE_ADMIN_TOKEN = secondSecret;
  await system.restart();

  await expect(createClient({ url, token: ownerToken }).whoAmI()).rejects.toThrow("was revoked");
  const owner = createClient({ url, token: secondSecret });
  const { id } = await owner.whoAmI();
  await expect(owner.revokeToken({ id })).rejects.toMatchObject({ code: "last_owner" });

  const second = await owner.createToken({ scope: "owner" });
  const outcomes = await Promise.allSettled([
    owner.revokeToken({ id: second.id }),
    createClient({ url, token: second.token }).revokeToken({ id }),
  ]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test("a guessable admin token stops the start, also one left behind in the data folder", async () => {
  const data = folder();
  const serve = (env = {}) =>
    run(["serve", "--port", "0", "--data", data], { env: { SKILLPLANE_HOME: folder(), ...env } });

  expect(await serve({ SKILLPLANE_ADMIN_TOKEN: "admin" })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/SKILLPLANE_ADMIN_TOKEN is .* guessed/),
  });
  expect(readdirSync(data)).toEqual([]);

  writeFileSync(join(data, "owner-token"), "admin\n");
  expect(await serve()).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/owner-token is .* guessed/),
  });
});
