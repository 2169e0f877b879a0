import { expect, inject, onTestFinished } from "vitest";
import { bike, createSkills, tea } from "../support/skills.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

async function offerTea(maker: Tenant, skill = tea) {
  const taker = await createTenant(inject("system"));
  await createSkills(maker.client, [skill, bike]);
  await maker.client.offerSkill({ name: tea.name, to: [taker.name] });
  const adopt = (rest = {}) =>
    taker.client.adoptSkill({ from: maker.name, ref: tea.name, ...rest });
  const offered = async () =>
    (await taker.client.listOffers()).offers.filter(({ from }) => from === maker.name);
  return { taker, adopt, offered };
}

test("an adopted version is a copy, with its origin and a current of its own", async ({
  tenant,
}) => {
  const { taker, adopt, offered } = await offerTea(tenant);
  const [{ digest }] = await offered();

  expect(await adopt()).toMatchObject({
    outcome: "created",
    version: { digest, cause: "adopt", origin: { kind: "tenant", tenant: tenant.name, number: 1 } },
  });
  await tenant.client.reviseSkill({ name: tea.name, content: "Boil." });
  expect((await taker.client.loadSkill({ ref: tea.name })).content).toContain(tea.content);
  expect(await adopt({ ref: "brew-tea@1" })).toMatchObject({ outcome: "unchanged" });
  expect(await adopt()).toMatchObject({ outcome: "versioned", ref: "brew-tea@2" });

  await tenant.client.withdrawOffer({ name: tea.name });
  expect(await offered()).toEqual([]);
  await expect(adopt()).rejects.toMatchObject({ status: 404 });
  expect((await taker.client.loadSkill({ ref: tea.name })).content).toContain("Boil.");
});

test("adopting overwrites no local edit unless an admin merges", async ({ tenant }) => {
  const { taker, adopt } = await offerTea(tenant);
  await adopt();
  await taker.client.reviseSkill({ name: tea.name, content: "Ours." });

  await expect(adopt()).rejects.toMatchObject({ code: "name_taken" });
  expect(await adopt({ as: "their-tea" })).toMatchObject({ ref: "their-tea@1" });
  expect(await adopt({ merge: true })).toMatchObject({ ref: "brew-tea@3" });
});

test("the adopter's policy applies", async ({ tenant }) => {
  const { taker, adopt } = await offerTea(tenant, { ...tea, requiredTools: ["shell"] });
  await taker.client.setPolicy({ denyTools: ["shell"] });

  await expect(adopt()).rejects.toThrow("shell");
  expect((await taker.client.listSkills()).skills).toEqual([]);
});

test("no reply tells what exists beyond the offers", async ({ tenant }) => {
  const { taker, adopt, offered } = await offerTea(tenant);
  const third = await createTenant(inject("system"));
  const refusal = (from: string, ref: string, { client } = taker) =>
    client
      .adoptSkill({ from, ref })
      .catch((error) => error.message.replace(from, "").replace(ref, ""));

  const unknown = await refusal("nobody", tea.name);
  expect(await refusal(tenant.name, bike.name)).toBe(unknown);
  expect(await refusal(tenant.name, "missing")).toBe(unknown);
  expect(await refusal(tenant.name, tea.name, third)).toBe(unknown);
  expect((await tenant.client.offerSkill({ name: tea.name, to: ["nobody"] })).to).toEqual([
    "nobody",
    taker.name,
  ]);

  await tenant.client.archiveSkill({ name: tea.name });
  expect(await offered()).toEqual([]);
  await expect(adopt()).rejects.toMatchObject({ status: 404 });
});

test("the CLI offers a skill to every tenant, and adopts it", async ({ tenant }) => {
  const taker = await createTenant(inject("system"));
  await tenant.client.createSkill(tea);

  await tenant.cli(["offer", tea.name, "--to", "*"]);
  onTestFinished(() => tenant.client.withdrawOffer({ name: tea.name }));
  const { stdout } = await taker.cli(["adopt", `${tenant.name}/${tea.name}`]);

  expect(stdout).toContain("brew-tea@1 (created)");
  const partial = tenant.client.withdrawOffer({ name: tea.name, to: [taker.name] });
  await expect(partial).rejects.toThrow("every tenant");
});
