import { allPages } from "@skillplane/client";
import { expect } from "vitest";
import { checkOf } from "../support/calibration.ts";
import { skillMd } from "../support/files.ts";
import { asks, bike, bread, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

const { name } = tea;

async function withVersions(client, count) {
  await client.createSkill(tea);
  for (let number = 2; number <= count; number++) {
    await client.reviseSkill({ name, content: `Steep ${number}.`, version: `1.${number}.0` });
  }
}

const reached = async (client, ref) => (await client.getSkill({ ref })).version.number;
const selected = async (client) =>
  (await client.select({ message: asks.tea })).selected.map(({ ref }) => ref);
const wire = (files) =>
  Object.entries(files).map(([path, data]) => ({
    path,
    data: Buffer.from(data).toString("base64"),
  }));

test("a long history keeps every number, and its retries", async ({ tenant: { client } }) => {
  await withVersions(client, 18);
  const edit = () => client.reviseSkill({ name, content: "Once." }, { idempotencyKey: "once" });
  const first = await edit();

  expect((await client.reviseSkill({ name, content: "Later." })).ref).toBe(`${name}@20`);
  expect(await edit()).toEqual(first);
});

test("labels are set, moved and removed, and publishing leaves them alone", async ({
  tenant: { client },
}) => {
  await withVersions(client, 2);

  await client.setLabel({ name, label: "Production", version: "1.0.0" });
  await client.reviseSkill({ name, content: "Three." });

  expect((await client.listLabels({ name })).labels).toEqual({
    production: 1,
    current: 3,
    latest: 3,
  });
  await client.setLabel({ name, label: "production", version: "current" });
  expect(await reached(client, `${name}@production`)).toBe(3);
  await client.removeLabel({ name, label: "production" });
  await expect(reached(client, `${name}@production`)).rejects.toMatchObject({ status: 404 });
  for (const label of ["latest", "v2", "x", "1st", "a b"]) {
    await expect(client.setLabel({ name, label, version: 1 })).rejects.toMatchObject({
      status: 400,
    });
  }
  await expect(client.removeLabel({ name, label: "current" })).rejects.toThrow("Archive");
});

test("while `current` is held, edits build on the newest version and serve nobody", async ({
  tenant: { client },
}) => {
  await client.createSkill(tea);
  await client.holdCurrent({ name });

  await client.reviseSkill({ name, content: "A draft." });
  const edited = await client.reviseSkill({ name, allowedTools: ["read"] });

  expect(edited).toMatchObject({ held: true, version: { number: 3, labels: ["latest"] } });
  expect((await client.getSkill({ ref: edited.ref })).content).toBe("A draft.");
  expect(await client.getSkill({ ref: name })).toMatchObject({ ref: `${name}@1`, latest: 3 });
  expect(await selected(client)).toEqual([`${name}@1`]);
  await client.releaseCurrent({ name });
  expect(await selected(client)).toEqual([`${name}@3`]);
});

test("an edit based on an older version is refused, and a repeat is not", async ({ tenant }) => {
  await tenant.client.createSkill(tea);
  const etag = (await tenant.rest("GET", `/skills/${name}`)).headers.get("etag");
  const edit = (content, tag) =>
    tenant.rest("PATCH", `/skills/${name}`, { content }, { "if-match": tag });

  const first = await edit("Mine.", etag);
  const second = await edit("Theirs.", etag);

  expect([first.status, second.status]).toEqual([200, 412]);
  expect(await second.json()).toMatchObject({ code: "stale", latest: 2 });
  expect((await edit("Mine.", etag)).status).toBe(200);
  expect((await edit("Next.", first.headers.get("etag"))).status).toBe(200);
  expect((await edit("By number.", '"3"')).status).toBe(200);
  expect((await edit("Any.", "*")).status).toBe(200);
  expect((await edit("Garbled.", '"abc"')).status).toBe(400);
  await expect(tenant.client.rollbackSkill({ name, baseVersion: 1 })).rejects.toMatchObject({
    code: "stale",
  });
});

test("the ETag changes with a skill's details, so that no cache hides them", async ({ tenant }) => {
  await tenant.client.createSkill(tea);
  const etag = async () => (await tenant.rest("GET", `/skills/${name}`)).headers.get("etag");
  const before = await etag();

  await tenant.client.reviseSkill({ name, tags: ["drink"] });

  expect(await etag()).not.toBe(before);
});

test("an edit to an imported skill keeps its other files and unknown frontmatter", async ({
  tenant: { client },
}) => {
  const unknown = "x-team: { lead: kim } # keep\nlicense: MIT\n";
  const files = wire({ "SKILL.md": skillMd(name, "Old.", unknown), "run.sh": "echo tea\n" });
  const imported = await client.publishSkill({
    files: [files[0], { ...files[1], executable: true }],
  });

  const edited = await client.reviseSkill({ name, summary: "New.", content: "Other steps.\n" });

  expect(edited.files[1]).toEqual({ ...imported.files[1], path: "run.sh", executable: true });
  const [{ hunks }, ...others] = (await client.diffVersions({ name })).files;
  const removed = hunks.flatMap(({ lines }) => lines).filter(({ kind }) => kind === "removed");
  expect(removed.map(({ text }) => text)).toEqual(["description: Old.", "Steps."]);
  expect(others).toEqual([]);
});

test("a diff covers the summary, content, fields and files", async ({ tenant: { client } }) => {
  const contract = (type) =>
    `contract:\n  input: { type: object, properties: { cups: { type: ${type} } } }\n`;
  await client.publishSkill({
    files: wire({
      "SKILL.md": skillMd(name, "Old.", "", "One.\nTwo."),
      "agents/skillplane.yaml": contract("integer"),
      "gone.txt": "Bye.\n",
      "logo.png": [0, 1],
    }),
  });
  await client.publishSkill({
    merge: true,
    files: wire({
      "SKILL.md": skillMd(name, "New.", "", "One.\n2."),
      "agents/skillplane.yaml": contract("number"),
      "huge.txt": "x".repeat(4_200_000),
      "logo.png": [0, 2],
    }),
  });

  const diff = await client.diffVersions({ name, from: 1, to: "latest" });

  expect(diff.summary.hunks[0].lines.map(({ text }) => text)).toEqual(["Old.", "New."]);
  expect(diff.content.hunks[0].lines).toMatchObject([
    { kind: "same", text: "One.", oldNumber: 1, newNumber: 1 },
    { kind: "removed", text: "Two.", oldNumber: 2 },
    { kind: "added", text: "2.", newNumber: 2 },
  ]);
  expect(diff.fields).toContainEqual({
    path: ["contract", "input", "properties", "cups", "type"],
    before: "integer",
    after: "number",
  });
  expect(diff.files.map(({ path, change, omitted }) => [path, change, omitted])).toEqual([
    ["SKILL.md", "changed", undefined],
    ["agents/skillplane.yaml", "changed", undefined],
    ["gone.txt", "removed", undefined],
    ["huge.txt", "added", "too_large"],
    ["logo.png", "changed", "binary"],
  ]);
  expect(await client.diffVersions({ name, to: 1 })).toMatchObject({ from: null });
});

test("a rollback makes a version that serves at once, and that ranges follow", async ({
  tenant: { client },
}) => {
  await withVersions(client, 2);

  const { version } = await client.rollbackSkill({ name });

  expect(version).toMatchObject({ number: 3, cause: "rollback", restores: 1 });
  expect((await client.diffVersions({ name, from: 1, to: 3 })).files).toEqual([]);
  expect(await selected(client)).toEqual([`${name}@3`]);
  expect([await reached(client, `${name}@^1`), await reached(client, `${name}@1.2.0`)]).toEqual([
    3, 2,
  ]);
  await expect(client.rollbackSkill({ name })).rejects.toMatchObject({ status: 409 });
});

test("the release gate keeps even a first version back until an admin overrides it", async ({
  tenant,
}) => {
  const { client } = tenant;
  // The new skill takes this message, so its impact check cannot release it.
  const message = "steep green, black or oolong tea in a kettle after a puncture";
  await client.createSkill(bike);
  await client.addScenarios({
    name: bike.name,
    scenarios: [{ kind: "selection", message, shouldSelect: true }],
  });
  await client.setPolicy({ releaseGate: true });

  expect((await client.createSkill(tea)).version).toMatchObject({ gated: true });
  expect((await checkOf(client, name)).status).toBe("failed");
  expect(await selected(client)).toEqual([]);
  await expect(client.getSkill({ ref: name })).rejects.toThrow("release gate");
  expect((await client.loadSkill({ ref: `${name}@1` })).content).toBe(tea.content);
  await expect(
    (await tenant.clientFor("operator")).releaseVersion({ name, version: 1, reason: "Now." }),
  ).rejects.toMatchObject({ status: 403 });

  const { stdout } = await tenant.cli(["release", name, "--reason", "Reviewed."]);

  expect(stdout).toContain(`Released ${name}@1`);
  // `client` waits only for its own writes. A new one waits for the command's too.
  expect(await selected(await tenant.clientFor("admin"))).toEqual([`${name}@1`]);
  const { entries } = await client.auditSkill({ name, type: "SkillVersionReleased" });
  expect(entries).toMatchObject([{ data: { reason: "Reviewed." } }]);
});

test("the audit trail says who did what, in which trace, and holds no token hash", async ({
  tenant,
}) => {
  const { client } = tenant;
  const traceId = "ab".repeat(16);
  await client.createSkill(tea);
  await client.createSkill(bike);
  const operator = await tenant.clientFor("operator");
  await operator.archiveSkill(
    { name },
    { trace: { traceparent: `00-${traceId}-${"1".repeat(16)}-01` } },
  );

  const pages = await allPages((cursor) => operator.auditSkill({ name, limit: 3, cursor }));
  const entries = pages.flatMap((page) => page.entries);
  const all = (await client.auditTenant()).entries;

  expect(entries).toMatchObject([
    { type: "SkillArchived", traceId, actor: (await operator.whoAmI()).name },
    { type: "SkillLabelled" },
    { type: "SkillVersioned", data: { cause: "create" } },
    { type: "SkillRegistered" },
  ]);
  expect(all.filter(({ skill }) => skill === name)).toEqual(entries);
  // The server's impact check of the new skills comes in the background, before this read or after.
  expect(all.filter(({ type }) => type !== "ImpactChecked")).toHaveLength(10);
  expect(all.at(-1)).toMatchObject({ type: "TenantCreated", data: { tenant: tenant.name } });
  expect(JSON.stringify(all)).not.toContain('"hash"');
  await expect(operator.auditTenant()).rejects.toMatchObject({ status: 403 });
});

test("a skill's audit trail has the events of other streams about it", async ({
  tenant: { client },
}) => {
  await client.createSkill(tea);
  await client.offerSkill({ name, to: ["*"] });

  expect((await client.auditSkill({ name, limit: 1 })).entries).toMatchObject([
    { type: "SkillOffered" },
  ]);
});

test("counts, categories and tags follow edits and archiving", async ({ tenant: { client } }) => {
  await client.createSkill({ ...tea, category: "Kitchen", tags: ["hot", "Hot"] });
  await client.createSkill({ ...bread, category: "kitchen", tags: ["slow"] });
  await client.createSkill({ ...bike, category: "Shed", tags: ["slow"] });
  await client.reviseSkill({ name: bread.name, tags: ["hot", "baked"] });
  await client.archiveSkill({ name: bike.name });

  const counts = { active: 2, archived: 1, all: 3 };
  expect(await client.getCatalogueFacets()).toEqual({
    counts,
    categories: [{ value: "Kitchen", count: 2 }],
    tags: [
      { value: "hot", count: 2 },
      { value: "baked", count: 1 },
    ],
    teams: [],
    sources: [],
  });
  expect(await client.listSkills({ category: "kitchen", tag: "baked" })).toMatchObject({
    skills: [{ name: bread.name }],
    counts,
  });
  expect((await client.listSkills({ status: "all", category: "shed", tag: "hot" })).skills).toEqual(
    [],
  );
});

test("the CLI compares, holds, rolls back, lists and audits", async ({ tenant }) => {
  await withVersions(tenant.client, 2);
  const said = async (...args) => (await tenant.cli(args)).stdout;

  expect(await said("diff", name)).toContain("+Steep 2.");
  expect(await said("label", name, "--hold")).toContain("is held");
  expect(await said("rollback", name)).toMatch(/files of version 1.*that label is held/s);
  expect(await said("versions", name)).toMatch(/rollback to 1 +latest\n.*current \(left behind\)/);
  expect(await said("archive", name)).toContain("Archived");
  expect(await said("audit", name)).toMatch(/SkillArchived.*SkillHeld/s);
  expect((await tenant.cli(["label", name, "production"])).code).toBe(2);
});
