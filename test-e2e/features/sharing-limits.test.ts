import { createClient } from "@skillplane/client";
import { expect, inject } from "vitest";
import { LONG_POLL } from "../support/calibration.ts";
import { asks, bike, bread, createSkills, tea } from "../support/skills.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const UNSHARED = ["brew-tea@2", "brew-tea@3", "fix-puncture@1", "bake-sourdough@1"];

/** Tea has a released, a purged and a gated version. The bike is archived, and the bread gated. */
async function furnish({ client }: Tenant, recipient = "nobody") {
  await createSkills(client, [tea, bike]);
  await client.reviseSkill({ name: tea.name, content: "Purged." });
  await client.purgeVersion({ name: tea.name, version: 2, reason: "A mistake." });
  // These fail their scenarios, so no check releases them.
  await client.addScenarios({
    name: tea.name,
    scenarios: [{ kind: "selection", message: asks.tea, shouldSelect: true }],
  });
  await client.setPolicy({ releaseGate: true });
  await client.reviseSkill({ name: tea.name, implicit: false });
  await client.createSkill({
    ...bread,
    triggers: { examples: [asks.tea], phrases: ["oolong tea"] },
  });
  for (const { name } of [tea, bike, bread]) await client.offerSkill({ name, to: [recipient] });
  await client.archiveSkill({ name: bike.name });
  for (const { name: ref } of [tea, bread]) {
    await expect
      .poll(() => client.getImpact({ ref }), LONG_POLL)
      .toMatchObject({ status: "failed" });
  }
}

test("a shared URL serves no gated or purged version, and no archived skill", async ({
  tenant,
}) => {
  await furnish(tenant);
  const shared = await tenant.client.createToken({ scope: "viewer", skillsOnly: true });
  const statusOf = async (path, headers?) => (await fetch(tenant.url + path, { headers })).status;

  for (const token of [shared.token, await tenant.tokenFor("viewer")]) {
    const base = `/t/${tenant.name}/${token}/.well-known/agent-skills`;
    const zipStatus = (ref) => statusOf(`${base}/${ref.replace("@", "/")}.zip`);
    expect(await zipStatus("brew-tea@1")).toBe(200);
    for (const ref of UNSHARED) expect([404, 410], ref).toContain(await zipStatus(ref));
    const index = await (await fetch(`${tenant.url}${base}/index.json`)).json();
    expect(index.skills).toMatchObject([{ url: "brew-tea/1.zip" }]);
  }

  const headers = { authorization: `Bearer ${shared.token}` };
  for (const path of UNSHARED.flatMap((ref) => [ref, `${ref}/zip`])) {
    expect(await statusOf(`/api/v1/skills/${path}`, headers), path).toBe(404);
  }
  const client = createClient({ url: tenant.url, token: shared.token });
  expect((await client.getSkill({ ref: "brew-tea@latest" })).ref).toBe("brew-tea@1");
  expect((await client.listSkills({ status: "all" })).skills).toMatchObject([
    { ref: "brew-tea@1" },
  ]);
  expect((await client.listSkills({ status: "archived" })).skills).toEqual([]);
});

test("nor does an offer", async ({ tenant }) => {
  const other = await createTenant(inject("system"));
  await furnish(tenant, other.name);

  expect(
    (await other.client.listOffers()).offers.filter(({ from }) => from === tenant.name),
  ).toMatchObject([{ ref: "brew-tea@1" }]);
  for (const ref of UNSHARED) {
    const adopting = other.client.adoptSkill({ from: tenant.name, ref });
    await expect(adopting, ref).rejects.toMatchObject({ code: "not_found" });
  }
});

test("a shared URL's token reads no metadata, owner or author", async ({ tenant }) => {
  const author = await tenant.client.createToken({ scope: "operator", name: "marzipan" });
  const details = { metadata: { ticket: "marzipan" }, owner: "marzipan" };
  await createClient({ url: tenant.url, token: author.token }).createSkill({ ...tea, ...details });
  const { token } = await tenant.client.createToken({ scope: "viewer", skillsOnly: true });
  const client = createClient({ url: tenant.url, token });

  const replies = JSON.stringify([
    await client.getSkill({ ref: tea.name }),
    await client.listSkills(),
    await client.listDiscoverySkills(),
    await client.whoAmI(),
  ]);

  expect(replies).toContain(tea.content);
  expect(replies).not.toMatch(/marzipan|"metadata"|"author"/);
});
