import { join } from "node:path";
import { expect } from "vitest";
import { folder } from "../support/files.ts";
import { test } from "../support/test.ts";

const plan = {
  skillId: "Acme.Skill.DraftPlan",
  version: "1.4.0",
  description: "Drafts a plan from a goal.",
  content: "List the steps.",
  input: { goal: "string", sources: ["artifactRef"] },
  output: { plans: ["artifactRef"], summary: "string" },
  tools: ["template:scaffold", "knowledge:search"],
  model: { capability: "reasoning", tokenBudgetHint: 16000 },
  validation: ["schema", "naming", "dependency", "policy"],
};
const { skillId } = plan;

test("registers a definition, which survives export and import", async ({ tenant }) => {
  const more = { permissions: ["repo:read"], optionalTools: ["web"], maxToolCalls: 9 };
  const body = { ...plan, ...more, category: "planning", clusterAffinity: "architects" };

  const response = await tenant.rest("POST", "/skills/register", body);

  expect(response.status).toBe(201);
  expect(await response.json()).toMatchObject({ skillId, version: "1.4.0", outcome: "created" });
  expect(await tenant.client.getSkill({ ref: `${skillId}@1.4.0` })).toMatchObject({
    ...more,
    category: "planning",
    clusterAffinity: ["architects"],
    requiredTools: plan.tools,
    model: plan.model,
    validation: plan.validation,
    contract: { input: { required: ["goal", "sources"] }, output: { type: "object" } },
  });
  const { files } = await tenant.client.exportSkill({ ref: skillId });
  const paths = ["SKILL.md", "agents/openai.yaml", "agents/skillplane.yaml"];
  expect(files.map(({ path }) => path)).toEqual(paths);
  expect((await tenant.client.publishSkill({ files })).outcome).toBe("unchanged");
  const { prompt } = await tenant.client.select({ message: "", explicit: [skillId] });
  expect(prompt).toContain(plan.content);
  expect(prompt).not.toContain("agents/");
});

test("a semver takes the same content again, and no other", async ({ tenant: { client } }) => {
  await client.registerSkill(plan);
  await client.registerSkill({ ...plan, version: "1.5.0", description: "Newer.", model: {} });

  const reordered = { ...plan, input: { sources: ["artifactRef"], goal: "string" } };
  expect(await client.registerSkill(reordered)).toMatchObject({
    ref: "acme-skill-draft-plan@1",
    outcome: "unchanged",
  });
  for (const other of [{ content: "Other." }, { output: undefined }, { tools: [] }]) {
    await expect(client.registerSkill({ ...plan, ...other })).rejects.toMatchObject({
      code: "version_taken",
      status: 409,
    });
  }
  const current = await client.getSkill({ ref: skillId });
  expect(current).toMatchObject({ description: "Newer.", version: { number: 2 } });
  expect(current.model).toBeUndefined();
});

test("a change is judged against the release before it", async ({ tenant: { client } }) => {
  const smaller = { ...plan, output: { plans: ["artifactRef"] } };
  const removed = {
    code: "breaking_change",
    extensions: { errors: [{ field: "output.summary" }] },
  };
  await client.registerSkill(plan);

  await client.registerSkill({ ...smaller, version: "2.0.0-rc.1", input: {} });
  await client.registerSkill({ ...smaller, version: "2.0.0" });
  await expect(client.registerSkill({ ...smaller, version: "1.5.0" })).rejects.toMatchObject(
    removed,
  );
  await client.registerSkill({
    ...plan,
    version: "1.5.0",
    output: { ...plan.output, n: "number" },
  });

  expect(await client.registerSkill({ ...plan, version: "1.4.1" })).toMatchObject({
    outcome: "versioned",
    findings: [{ rule: "older-release", message: expect.stringContaining("below 2.0.0") }],
  });
  expect((await client.getSkill({ ref: plan.skillId })).version.semver).toBe("2.0.0");
});

test("only a rollback may break a contract within its major", async ({ tenant: { client } }) => {
  const name = "plan";
  const files = (version, output) =>
    Object.entries({
      "SKILL.md": `---\nname: plan\ndescription: Plans.\nversion: ${version}\n---\nPlan it.`,
      "agents/skillplane.yaml": JSON.stringify({ contract: { output } }),
    }).map(([path, text]) => ({ path, data: btoa(text) }));
  const sync = async (...given) => {
    const skills = [{ path: name, files: files(...given) }];
    return (await client.syncSkills({ source: "team", skills })).skills[0];
  };
  const breaking = { code: "breaking_change" };
  await sync("1.0.0", { steps: "string" });
  await sync("1.1.0", { steps: "string", risks: "string" });

  expect(JSON.stringify(await sync("1.1.0", { steps: "string" }))).toContain("output.risks");
  const merge = client.publishSkill({ merge: true, files: files("1.2.0", { steps: "string" }) });
  await expect(merge).rejects.toMatchObject(breaking);
  expect((await client.rollbackSkill({ name })).version.semver).toBe("1.0.0+3");

  await client.publishSkill({ merge: true, files: files("2.0.0", { list: ["string"] }) });
  await expect(client.reviseSkill({ name, version: "1.3.0" })).rejects.toMatchObject(breaking);
  expect((await client.reviseSkill({ name, content: "Better." })).version.semver).toBe("2.0.0+5");
});

test("checks naming, contract and tools before publishing", async ({ tenant }) => {
  for (const [change, cause] of [
    [{ skillId: "Claude.Helper" }, "reserved"],
    [{ version: "1.4" }, "semver"],
    [{ input: { goal: "strng" } }, "input.goal"],
    [{ output: { $ref: "#" } }, "refers to itself"],
    [{ tools: ["two words"] }, "tools[0]"],
    [{ optionalTools: ["knowledge:search"] }, "also in tools"],
  ]) {
    const response = await tenant.rest("POST", "/skills/register", { ...plan, ...change });
    expect([response.status, (await response.json()).detail]).toEqual([
      400,
      expect.stringContaining(cause),
    ]);
  }
  expect((await tenant.client.listSkills({})).skills).toEqual([]);
});

test("the CLI registers a file as an editor on Windows saves it", async ({ tenant }) => {
  const text = `\uFEFF${JSON.stringify(plan, null, "\t").replaceAll("\n", "\r\n")}`;

  const { stdout } = await tenant.cli(["register", join(folder({ "a.json": text }), "a.json")]);

  expect(stdout).toContain("1.4.0 is acme-skill-draft-plan@1 (created)");
});
