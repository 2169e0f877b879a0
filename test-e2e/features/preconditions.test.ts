import { operations } from "@skillplane/contracts";
import { expect } from "vitest";
import { asks, bike, bread, createSkills, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

const { name } = tea;
const target = (node: string) => ({ kind: "workflow_node", workflow: "shop", node });

/** Each thing: where it is read, and two changes to it, of which the second would undo or cross the first. */
const things = {
  "a skill's details": [`/skills/${name}`, "PATCH", "", { tags: ["a"] }, { tags: ["b"] }],
  "an agent": ["/agents/butler", "PUT", "", { bindings: [bike.name] }, { bindings: [bread.name] }],
  "an agent's pins": ["/agents/butler", "POST", "/pins", { refs: [bike.name] }, { refs: [name] }],
  "the policy": ["/policy", "PATCH", "", { denyTools: ["a"] }, { denyTools: ["b"] }],
  "session defaults": ["/session-defaults", "PATCH", "", { enabled: [name] }, { enabled: [] }],
  "a session": ["/sessions/s", "PATCH", "", { disabled: [name] }, { disabled: [] }],
  labels: [`/skills/${name}/labels`, "PUT", "/production", { version: 1 }, { version: 2 }],
  offers: [`/skills/${name}/offers`, "POST", "", { to: ["north"] }, { to: ["south"] }],
};

test.for(Object.entries(things))(
  "of two editors of %s, the second is refused",
  async ([, [path, method, suffix, first, second]], { tenant: { client, rest } }) => {
    await createSkills(client);
    await client.reviseSkill({ name, content: "Steep." });
    await client.setAgent({ agent: "butler", bindings: [name] });
    const read = async () => (await rest("GET", path)).headers.get("etag");
    const write = (body, tag) => rest(method, path + suffix, body, { "if-match": tag });
    const tag = await read();

    const won = await write(first, tag);
    const after = await read();
    const lost = await write(second, tag);

    expect(won.status).toBe(200);
    expect(await lost.json()).toMatchObject({ status: 412, code: "stale" });
    expect(await read()).toBe(after);
    expect((await write(first, tag)).status, "a repeat").toBe(200);
    expect((await write(second, won.headers.get("etag"))).status).toBe(200);
  },
);

test("every PUT and PATCH takes an etag, and gives the next one", () => {
  for (const { name, http, input, output } of Object.values(operations)) {
    if (http.method !== "PUT" && http.method !== "PATCH") continue;
    expect.soft("etag" in input.shape && "etag" in output.shape, name).toBe(true);
  }
});

test("a skill's team and a source's settings are guarded", async ({ tenant: { client } }) => {
  const { etag } = await client.createSkill(tea);
  await client.assignTeam({ name, team: "kitchen", etag });
  await expect(client.assignTeam({ name, team: "bar", etag })).rejects.toMatchObject({
    status: 412,
  });

  const read = await client.getSource({ source: "team" });
  const configure = (prefix: string) =>
    client.configureSource({ source: "team", prefix, exclude: [], etag: read.etag });
  const written = await configure("one");
  await expect(configure("two")).rejects.toMatchObject({ status: 412 });
  expect((await client.getSource({ source: "team" })).etag).toBe(written.etag);
});

test("bindings, a baseline, an archiving and a rollback are guarded too", async ({
  tenant: { client },
}) => {
  await createSkills(client, [tea]);
  await client.reviseSkill({ name, content: "Steep." });
  await client.setAgent({ agent: "butler" });
  const scenario = { kind: "selection", message: asks.tea, shouldSelect: true };
  await client.addScenarios({ name, scenarios: [scenario] });
  const runs = [await client.startRun({ ref: name }), await client.startRun({ ref: name })];
  const uses = await client.getSkillUses({ name });
  const workspace = await client.getWorkspace({ name });
  const skill = await client.getSkill({ ref: name });
  const to = { kind: "agent", agent: "butler" };

  const bound = await client.bindSkill({ ref: `${name}@1`, to, etag: uses.etag });
  await client.pinBaseline({ name, run: runs[0].id, etag: workspace.etag });
  await client.reviseSkill({ name, owner: "kim", etag: skill.etag });

  for (const late of [
    () => client.bindSkill({ ref: `${name}@2`, to, etag: uses.etag }),
    () => client.bindSkill({ ref: name, to: target("pour"), etag: uses.etag }),
    () => client.unbindSkill({ name, from: to, etag: uses.etag }),
    () => client.pinBaseline({ name, run: runs[1].id, etag: workspace.etag }),
    () => client.archiveSkill({ name, etag: skill.etag }),
    () => client.rollbackSkill({ name, etag: skill.etag }),
  ]) {
    await expect.soft(late(), String(late)).rejects.toMatchObject({ code: "stale" });
  }
  expect((await client.unbindSkill({ name, from: to, etag: bound.etag })).agents).toEqual([]);
});

test("what a change cannot undo is no conflict", async ({ tenant: { client } }) => {
  const skill = await client.createSkill({ ...tea, metadata: { zebra: 1, a: { z: 1, b: 2 } } });
  const session = await client.getSession({ session: "s" });

  await client.setLabel({ name, label: "production", version: 1 });
  await client.bindSkill({ ref: name, to: target("pour") });
  await client.select({ session: "s", message: asks.tea });

  expect((await client.reviseSkill({ name, tags: ["a"], etag: skill.etag })).tags).toEqual(["a"]);
  await client.updateSession({ session: "s", disabled: [name], etag: session.etag });
});

test("an edit that was made to an older version is stale", async ({ tenant: { client } }) => {
  await client.createSkill(tea);
  await client.reviseSkill({ name, content: "Steep." });
  const { etag } = await client.getSkill({ ref: `${name}@1` });

  await expect(client.reviseSkill({ name, content: "Boil.", etag })).rejects.toMatchObject({
    code: "stale",
    extensions: { latest: 2 },
  });
});

test("a policy that is read, changed and sent back carries its etag", async ({
  tenant: { client },
}) => {
  const read = await client.getPolicy();
  await client.setPolicy({ ...read, textOnly: true });

  await expect(client.setPolicy({ ...read, releaseGate: true })).rejects.toMatchObject({
    code: "stale",
  });
});

test("a create replaces no agent, and a guarded update creates none", async ({ tenant }) => {
  await createSkills(tenant.client, [tea]);
  const put = async (agent, headers) =>
    (await tenant.rest("PUT", `/agents/${agent}`, {}, headers)).status;
  expect((await tenant.cli(["agent", "create", "butler", name])).code).toBe(0);

  expect(await tenant.cli(["agent", "create", "Butler"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("already is an agent"),
  });
  expect(await put("butler", { "if-none-match": "*" })).toBe(412);
  expect(await put("cook", { "if-match": "*" })).toBe(412);
  expect(await put("cook", { "if-none-match": "*" })).toBe(200);
  expect((await tenant.client.getAgent({ agent: "butler" })).ref).toBe("butler@1");
});

test("a precondition that cannot be honoured is refused, not passed over", async ({ tenant }) => {
  const { etag } = await tenant.client.getPolicy();
  const policy = { textOnly: true };

  for (const response of [
    await tenant.rest("POST", "/skills", tea, { "if-match": `"${etag}"` }),
    await tenant.rest("PATCH", "/policy", policy, { "if-match": '"1"' }),
    await tenant.rest("PATCH", "/policy", policy, { "if-none-match": "*" }),
    await tenant.rest("PATCH", "/policy", { ...policy, etag }, { "if-match": "0".repeat(16) }),
  ]) {
    expect.soft(response.status).toBe(400);
  }
});

test("the CLI takes an etag, and says what a replacement dropped", async ({ tenant }) => {
  const { client, cli } = tenant;
  await createSkills(client);
  const agent = await client.setAgent({ agent: "butler" });
  const policy = await client.getPolicy();
  await client.setAgent({ agent: "butler", bindings: [bike.name] });
  await client.setPolicy({ denyTools: ["shell"] });

  for (const [args, etag, dropped] of [
    [["agent", "set", "butler", name], agent.etag, /Dropped from butler@2.*fix-puncture/],
    [["policy", "set", "--deny-tools", "web"], policy.etag, /Dropped from denyTools: shell/],
  ]) {
    expect((await cli([...args, "--if-match", etag, "--json"])).json.code).toBe("stale");
    expect(await cli(args)).toMatchObject({ code: 0, stderr: expect.stringMatching(dropped) });
  }
});
