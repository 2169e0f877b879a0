import { createClient } from "@skillplane/client";
import { expect } from "vitest";
import { endOf } from "../support/calibration.ts";
import { tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

test("the audit tells apart tokens of one name, in a job's events too", async ({ tenant }) => {
  const { client, url } = tenant;
  const first = await client.createToken({ scope: "operator", name: "owner" });
  const second = await client.createToken({ scope: "operator", name: "owner" });

  await createClient({ url, token: first.token }).createSkill(tea);
  await endOf(
    client,
    await createClient({ url, token: second.token }).calibrate({ name: tea.name }),
  );

  const latest = async (type: string) => (await client.auditTenant({ type })).entries[0];
  expect(await latest("SkillVersioned")).toMatchObject({ actor: "owner", tokenId: first.id });
  expect(await latest("CalibrationCompleted")).toMatchObject({
    actor: "owner",
    tokenId: second.id,
  });
  await expect
    .poll(() => latest("ImpactChecked"))
    .toMatchObject({ actor: "skillplane", tokenId: null });
  expect((await tenant.cli(["audit", tea.name])).stdout).toMatch(
    new RegExp(`owner +${first.id} +SkillVersioned`),
  );
});
