import { createClient } from "@skillplane/client";
import { expect, onTestFinished, test } from "vitest";
import { watchSession } from "../support/socket.ts";
import { startEmbedded } from "../support/systems.ts";

test("each refusal is logged once, at info, with the token's id and none of the input", async () => {
  const system = await startEmbedded();
  onTestFinished(system.stop);
  const { url, ownerToken } = system.address;
  const owner = createClient({ url, token: ownerToken });
  const viewer = await owner.createToken({ scope: "viewer" });
  const former = await owner.createToken({ scope: "runtime" });
  await owner.revokeToken({ id: former.id });
  const as = (token: string) => createClient({ url, token });
  const refused = (call: Promise<unknown>) => expect(call).rejects.toThrow();

  await refused(as(viewer.token).getSkill({ ref: "absent" }));
  await refused(as(viewer.token).listTokens());
  await refused(as(viewer.token).select({ message: "Ann Lee", session: "one" }));
  await refused(as(former.token).listSkills());
  await refused(watchSession(url, former.token, "one"));
  await fetch(`${url}/t/default/${former.token}/.well-known/agent-skills/index.json`);
  await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${viewer.token}` } });
  await refused(as("guessed").listSkills());

  const { stderr } = await system.server().stop();
  const lines = stderr.split("\n").filter((line) => line.includes('"refused"'));
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    {
      level: "info",
      tokenId: viewer.id,
      tenant: "default",
      code: "forbidden",
      route: "/api/v1/tokens",
    },
    { tokenId: viewer.id, code: "forbidden", service: "selection", operation: "select" },
    { tokenId: former.id, code: "unauthenticated" },
    { tokenId: former.id, protocol: "websocket" },
    { tokenId: former.id, route: expect.stringContaining(":token") },
    { tokenId: viewer.id, route: "/metrics" },
    { tokenId: null, status: 401 },
  ]);
  for (const secret of ["Ann Lee", "guessed", viewer.token, former.token]) {
    expect(stderr).not.toContain(secret);
  }
});

test("a refusal inside an open WebSocket is logged once too", async () => {
  const system = await startEmbedded();
  onTestFinished(system.stop);
  const { url, ownerToken } = system.address;
  const owner = createClient({ url, token: ownerToken });
  const { id, token } = await owner.createToken({ scope: "runtime" });
  const [socket, flooded] = [
    await watchSession(url, token, "a"),
    await watchSession(url, token, "b"),
  ];

  socket.send({ type: "Ann Lee" });
  socket.send({ type: "skill_enable", skillId: "" });
  await expect.poll(() => socket.messages.filter(({ type }) => type === "error")).toHaveLength(2);
  flooded.send({ type: "Ann Lee".repeat(10_000) });
  await expect.poll(flooded.isClosed).toBe(true);
  await owner.revokeToken({ id });
  await expect.poll(socket.isClosed).toBe(true);

  const { stderr } = await system.server().stop();
  const lines = stderr.split("\n").filter((line) => line.includes('"refused"'));
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { level: "info", tokenId: id, code: "invalid_input", protocol: "websocket" },
    { tokenId: id, code: "invalid_input", service: "selection" },
    { tokenId: id, code: "limit_exceeded", protocol: "websocket" },
    { tokenId: id, code: "unauthenticated" },
  ]);
  expect(stderr).not.toContain("Ann Lee");
});
