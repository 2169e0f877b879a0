import { expect, inject } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { tea } from "../support/skills.ts";
import { createTenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const { name, summary } = tea;
const reason = "It names a customer.";
const PRIVATE = "Brew tea for Mrs Marzipan.";

const described = (description) => ({
  merge: true,
  files: [{ path: "SKILL.md", data: btoa(skillMd(name, description)) }],
});

test("details that a purged version's files stated go with it, and those edited here stay", async ({
  tenant: { client },
}) => {
  await client.publishSkill(described(summary));
  await client.publishSkill(described(PRIVATE));
  await client.reviseSkill({ name, tags: ["drinks"] });

  await client.purgeVersion({ name, version: 2, reason });

  const skill = await client.getSkill({ ref: name });
  expect(skill).toMatchObject({ description: summary, tags: ["drinks"] });
  expect(JSON.stringify([skill, await client.listSkills()])).not.toContain(PRIVATE);
});

test("an adopted copy gets no details from a version that waits at the gate", async ({
  tenant,
}) => {
  const { client } = tenant;
  const other = await createTenant(inject("system"));
  await client.publishSkill(described(summary));
  await client.reviseSkill({ name, tags: ["drinks"] });
  await client.setPolicy({ releaseGate: true });
  await client.publishSkill(described(PRIVATE));
  await client.offerSkill({ name, to: [other.name] });

  const copy = await other.client.adoptSkill({ from: tenant.name, ref: `${name}@1` });

  expect(copy).toMatchObject({ description: summary, tags: ["drinks"] });
});

test("a sync does not store purged files again once the triggers have changed", async ({
  tenant,
}) => {
  const { client } = tenant;
  const sync = (body) => {
    const tree = folder({ "SKILL.md": skillMd(name, summary, "", body) });
    return tenant.cli(["sync", tree, "--source", "team", "--json"]);
  };
  await sync("Steep.");
  await sync(PRIVATE);
  await client.purgeVersion({ name, version: 2, reason });
  await client.reviseSkill({ name, triggers: { phrases: ["cuppa"] } });

  expect((await sync(PRIVATE)).json.skills).toMatchObject([{ code: "purged" }]);
  expect((await sync("Steep well.")).json.skills).toMatchObject([{ status: "versioned" }]);
});
