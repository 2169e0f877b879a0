import { join } from "node:path";
import { expect, inject } from "vitest";
import { caliber } from "../support/caliber.ts";
import { contentsOf, folder, skillMd } from "../support/files.ts";
import { asks, tea } from "../support/skills.ts";
import { storedBy } from "../support/stored.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const { name } = tea;
const reason = "It names a customer.";
const PRIVATE = "Mrs Marzipan takes two sugars.";
const notes = [{ path: "references/pots.md", content: "Clay keeps the heat." }];
const purged = { code: "purged", status: 410 };

/** The second version is current, and must go. */
async function twoVersions({ client }: Tenant) {
  await client.createSkill({ ...tea, resources: notes });
  const resources = [{ path: "references/guests.md", content: `Guests. ${PRIVATE}` }];
  return client.reviseSkill({ name, content: PRIVATE, resources });
}

test("a purge deletes the files, says what stays, and leaves a tombstone", async ({ tenant }) => {
  const { client } = tenant;
  const other = await createTenant(inject("system"));
  await twoVersions(tenant);
  await client.setLabel({ name, label: "production", version: 2 });
  await client.offerSkill({ name, to: [other.name] });
  await other.client.adoptSkill({ from: tenant.name, ref: name });

  const { json } = await tenant.cli(["purge", `${name}@2`, "--reason", reason, "--json"]);

  expect(json).toMatchObject({
    ref: `${name}@2`,
    deleted: ["SKILL.md", "references/guests.md"],
    kept: ["agents/openai.yaml", "references/pots.md"].map((path) => ({
      path,
      usedBy: [`${name}@1`],
    })),
    current: `${name}@1`,
    removedLabels: ["production"],
    adoptedCopies: 1,
  });
  const stored = await storedBy(inject("system"), tenant.name);
  expect(stored).toContain(notes[0].content);
  expect(stored).not.toContain(PRIVATE);
  expect((await other.client.getSkill({ ref: name })).content).toContain(PRIVATE);
  expect((await client.listVersions({ name })).versions[0].purged).toMatchObject({ reason });
  expect((await tenant.cli(["audit"])).stdout).toContain("SkillVersionPurged");

  const again = await tenant.cli(["purge", `${name}@2`, "--reason", "Again."]);
  expect(again.stdout).toMatch(/pots.md: brew-tea@1.*summary, triggers.*backups.*adopted/s);
  expect((await client.listVersions({ name })).versions[0].purged).toMatchObject({ reason });
});

test("a purge takes only an exact version, and a reason that holds no key", async ({ tenant }) => {
  await twoVersions(tenant);

  expect((await tenant.cli(["purge", name, "--reason", reason])).code).toBe(2);
  const attempts = [
    ...["latest", "current", "*"].map((version) => ({ version, reason })),
    { version: 2, reason: `It holds ${tenant.token}` },
  ];
  for (const attempt of attempts) {
    const purging = tenant.client.purgeVersion({ name, ...attempt });
    await expect(purging).rejects.toMatchObject({ code: "invalid_input" });
  }
});

test("every reader of a purged version is told so", async ({ tenant }) => {
  const { client } = tenant;
  const { version, position } = await twoVersions(tenant);
  const ref = `${name}@2`;
  await client.loadSkill({ ref, after: position });
  await client.testSelection({ ref, message: asks.tea });
  const { position: after } = await client.purgeVersion({ name, version: 2, reason });

  const readers = [
    () => client.getSkill({ ref }),
    () => client.getSkill({ ref: `${name}@sha256:${version.digest}` }),
    () => client.getSkills({ refs: [ref] }),
    () => client.loadSkill({ ref, after }),
    () => client.render({ ref, after }),
    () => client.readSkillResource({ ref, path: notes[0].path, after }),
    () => client.exportSkill({ ref }),
    () => client.exportArchive({ ref }),
    () => client.diffVersions({ name, from: 1, to: 2 }),
    () => client.rollbackSkill({ name, to: 2 }),
    () => client.setLabel({ name, label: "beta", version: 2 }),
    () => client.testRender({ ref }),
    () => client.testSelection({ ref, message: asks.tea }),
  ];
  for (const read of readers) await expect.soft(read(), String(read)).rejects.toMatchObject(purged);
  await expect(client.setAgent({ agent: "waiter", bindings: [ref] })).rejects.toThrow("was purged");
  const install = await tenant.cli(["install", ref, "--dir", folder()]);
  expect(install).toMatchObject({ code: 1, stderr: expect.stringContaining("was purged") });
});

test("what follows versions passes over a purged one", async ({ tenant }) => {
  const { client } = tenant;
  await twoVersions(tenant);
  await client.setAgent({ agent: "pinned", bindings: [`${name}@2`] });
  await client.setAgent({ agent: "ranged", bindings: [`${name}@*`] });
  await client.select({ message: asks.tea, agent: "pinned" });
  const { position: after } = await client.purgeVersion({ name, version: 2, reason });

  for (const ref of [name, `${name}@latest`, `${name}@*`]) {
    expect((await client.getSkill({ ref })).ref).toBe(`${name}@1`);
  }
  for (const agent of [undefined, "ranged"]) {
    const { selected } = await client.select({ message: asks.tea, agent, after });
    expect(selected).toMatchObject([{ ref: `${name}@1` }]);
  }
  const pinned = await client.select({ message: asks.tea, agent: "pinned", after });
  expect(pinned.selected).toEqual([]);
  expect(pinned.warnings.join()).toContain("was purged");

  const edited = await client.reviseSkill({ name, summary: "Brew tea.", baseVersion: 1 });
  expect(edited.ref).toBe(`${name}@3`);
  expect((await client.getSkill({ ref: name })).content).toContain(tea.content);
  expect((await client.diffVersions({ name })).from).toMatchObject({ number: 1 });
  expect((await client.rollbackSkill({ name })).version.restores).toBe(1);
});

test("a purge of a rollback's version brings back nothing that it left behind", async ({
  tenant,
}) => {
  const { client } = tenant;
  await twoVersions(tenant);
  await client.rollbackSkill({ name });
  await client.purgeVersion({ name, version: 3, reason });

  for (const ref of [name, `${name}@latest`]) {
    expect((await client.getSkill({ ref })).ref).toBe(`${name}@1`);
  }
});

test("an install replaces its copy of a purged version", async ({ tenant }) => {
  await twoVersions(tenant);
  const install = ["install", name, "--dir", folder()];
  await tenant.cli(install);
  await tenant.client.purgeVersion({ name, version: 2, reason });

  expect(await tenant.cli(install)).toMatchObject({ code: 0 });
  const paths = contentsOf(join(install[3], ".agents/skills", name)).map(({ path }) => path);
  expect(paths).toEqual(["SKILL.md", "agents/openai.yaml", "references/pots.md"]);
});

test("a sync does not undo a purge, and takes the mended tree", async ({ tenant }) => {
  async function sync(body: string) {
    const data = Buffer.from(skillMd(name, tea.summary, "", body)).toString("base64");
    const skills = [{ path: name, files: [{ path: "SKILL.md", data }] }];
    return (await tenant.client.syncSkills({ source: "team", skills })).skills[0];
  }
  await sync("First.");
  await sync(PRIVATE);
  await tenant.client.purgeVersion({ name, version: 2, reason });

  expect(await sync(PRIVATE)).toMatchObject({ status: "refused", code: "purged" });
  expect(await sync("First.")).toMatchObject({ status: "unchanged" });
  expect(await sync("Mended.")).toMatchObject({ status: "versioned", ref: `${name}@3` });
});

test("a replay leaves a purged version out, and says so", async ({ tenant }) => {
  const { client } = tenant;
  const { position } = await twoVersions(tenant);
  await client.select({ session: "chat", message: asks.tea, after: position });
  const selections = async () => (await client.listSelections({ session: "chat" })).selections;
  await expect.poll(selections).toHaveLength(1);
  const [{ id }] = await selections();
  await client.replaySelection({ id, message: asks.tea });
  const { position: after } = await client.purgeVersion({ name, version: 2, reason });

  const { replayed } = await client.replaySelection({ id, message: asks.tea, after });

  expect(JSON.stringify(replayed)).not.toContain(PRIVATE);
  expect(replayed.warnings.join()).toContain(`${name}@2 was purged`);
});

test("checks and calibration go on past purged versions and their scenarios", async ({
  tenant,
}) => {
  const { client } = tenant;
  const evals = (query) => [
    { path: "evals/triggers.json", content: JSON.stringify([{ query, should_trigger: true }]) },
  ];
  await client.createSkill({ ...tea, resources: evals(asks.tea) });
  await client.reviseSkill({ name, resources: evals(PRIVATE) });
  await client.purgeVersion({ name, version: 2, reason });
  expect((await client.listScenarios({ name })).scenarios).toMatchObject([{ message: asks.tea }]);

  await client.reviseSkill({ name, content: "Third." });
  await client.purgeVersion({ name, version: 3, reason });
  await client.setPolicy({ releaseGate: true });
  await client.reviseSkill({ name, content: "Fourth." });
  await expect.poll(async () => (await client.getSkill({ ref: name })).ref).toBe(`${name}@4`);
});

test("a skill with no version left is listed, not selected, and can be imported anew", async ({
  tenant,
}) => {
  const { client } = tenant;
  const source = folder({
    "SKILL.md": skillMd(name, tea.summary),
    "agents/skillplane.yaml": "triggers:\n  phrases: [cuppa]\n",
  });
  await tenant.cli(["sync", source, "--source", "team"]);
  const { position: after, current } = await client.purgeVersion({ name, version: 1, reason });

  expect(current).toBeNull();
  expect((await client.select({ message: asks.tea, after })).selected).toEqual([]);
  expect((await tenant.cli(["list"])).stdout).toContain("purged");
  await expect(client.getSkill({ ref: name })).rejects.toMatchObject(purged);
  await expect(client.reviseSkill({ name, content: "New." })).rejects.toMatchObject(purged);
  expect(await caliber(tenant).get("/skills")).toMatchObject({ data: [] });

  const fixed = folder({ "SKILL.md": skillMd(name, tea.summary) });
  expect((await tenant.cli(["sync", fixed, "--source", "team"])).code).toBe(0);
  expect((await client.getSkill({ ref: name })).ref).toBe(`${name}@2`);
});
