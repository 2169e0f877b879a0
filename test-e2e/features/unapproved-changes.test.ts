// A change that nobody approved must not serve as part of another version, or through an old pin.

import { expect } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { tea } from "../support/skills.ts";
import type { Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const { name } = tea;
const examples = ["anything at all"];

async function kitchen(tenant: Tenant, policy: object = {}) {
  const fay = (await tenant.member("fay", ["kitchen"])).client;
  const gil = (await tenant.member("gil", ["kitchen"])).client;
  await fay.createSkill(tea);
  await tenant.client.setPolicy({ approvals: 1, ...policy });
  return { fay, gil };
}

async function syncer(tenant: Tenant) {
  const ci = await tenant.member("ci", ["kitchen"], { source: "recipes" });
  return (summary: string, skill = "toast") => {
    const tree = folder({ [`${skill}/SKILL.md`]: skillMd(skill, summary) });
    return ci.cli(["sync", tree, "--source", "recipes"]);
  };
}

test("nobody approves their own change inside someone else's version", async ({ tenant }) => {
  const { fay, gil } = await kitchen(tenant);
  await fay.reviseSkill({ name, content: "Boil it for an hour." });
  await gil.addExamples({ name, examples });
  await gil.reviseSkill({ name, summary: "Brew any tea." });

  await expect(fay.approveVersion({ name, number: 4 })).rejects.toMatchObject({
    status: 403,
    message: expect.stringContaining("brew-tea@4 builds on brew-tea@2"),
  });
  expect((await fay.listWaiting({ forMe: true })).versions).toEqual([]);

  await gil.approveVersion({ name, number: 2 });
  expect(await fay.approveVersion({ name, number: 4 })).toMatchObject({ current: true });
});

test("a reviewed source does not release triggers that still wait", async ({ tenant }) => {
  const { fay, gil } = await kitchen(tenant, { reviewedSources: ["recipes"] });
  const sync = await syncer(tenant);
  const served = () => fay.getSkill({ ref: "toast" });
  await sync("Make toast.");
  await fay.addExamples({ name: "toast", examples });

  await sync("Make brown toast.");
  expect((await served()).triggers.examples).toEqual([]);

  await gil.approveVersion({ name: "toast", number: 3 });
  await sync("Make white toast.");
  expect(await served()).toMatchObject({ summary: "Make white toast.", triggers: { examples } });
});

test("nobody approves their own triggers after a rename has carried them", async ({ tenant }) => {
  const { fay, gil } = await kitchen(tenant, { reviewedSources: ["recipes"] });
  const sync = await syncer(tenant);
  await sync("Make toast.");
  await fay.addExamples({ name: "toast", examples });
  await sync("Make toast.", "toasting");
  const renamed = { name: "toasting", number: 1 };

  await expect(fay.approveVersion(renamed)).rejects.toMatchObject({
    status: 403,
    message: expect.stringContaining("A rename carried your triggers into toasting@1"),
  });
  expect(await gil.approveVersion(renamed)).toMatchObject({ current: true });
});

test("an agent's pin does not reach a version that is not approved", async ({ tenant }) => {
  const { fay } = await kitchen(tenant);
  await fay.setAgent({ agent: "waiter", pinned: [name] });
  await fay.reviseSkill({ name, content: "Boil it." });
  await fay.reviseSkill({ name, content: tea.content });
  const { position } = await tenant.client.purgeVersion({ name, version: 1, reason: "Wrong." });

  const turn = { message: "tea", agent: "waiter", explicit: [name] };
  const { prompt } = await fay.select({ ...turn, after: position });
  expect(prompt).not.toContain(tea.content);
  expect((await fay.getAgent({ agent: "waiter" })).skills).toMatchObject([{ resolved: null }]);
});

test("a rollback passes over a rejected version", async ({ tenant }) => {
  const { fay, gil } = await kitchen(tenant);
  await fay.reviseSkill({ name, content: "Boil it for an hour." });
  await gil.rejectVersion({ name, number: 2, reason: "Too long." });
  await fay.reviseSkill({ name, content: "Boil it." });

  expect((await fay.rollbackSkill({ name })).version).toMatchObject({ restores: 1, gated: false });
});

test("a definition is neither built on a rejected version nor held to it", async ({ tenant }) => {
  const { fay, gil } = await kitchen(tenant);
  const definition = { skillId: name, description: tea.summary, content: tea.content };
  const output = { type: "object", properties: { cups: { type: "number" } }, required: ["cups"] };
  await fay.registerSkill({ ...definition, version: "1.1.0", output });
  await fay.addExamples({ name, examples });
  for (const number of [2, 3]) await gil.rejectVersion({ name, number, reason: "No." });

  const { ref } = await fay.registerSkill({ ...definition, version: "1.2.0" });
  expect((await fay.getSkill({ ref })).triggers.examples).not.toContain(examples[0]);
});

test("a rejection takes back the details that the version's files stated", async ({ tenant }) => {
  const gil = (await tenant.member("gil", ["kitchen"])).client;
  const sync = await syncer(tenant);
  await sync("Make toast.");
  await tenant.client.setPolicy({ approvals: 1 });
  await sync("Burn toast.");

  await gil.rejectVersion({ name: "toast", number: 2, reason: "No." });
  expect((await gil.getSkill({ ref: "toast" })).description).toBe("Make toast.");

  await tenant.client.releaseVersion({ name: "toast", version: 2, reason: "Urgent." });
  expect((await gil.getSkill({ ref: "toast" })).description).toBe("Burn toast.");
});
