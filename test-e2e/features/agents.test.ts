import { expect } from "vitest";
import { bike, bread, createSkills, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

test("an agent's versions are immutable, and a repeat makes none", async ({
  tenant: { client },
}) => {
  await createSkills(client);
  const first = { agent: "Kitchen Help", bindings: ["brew-tea@^1"], pinned: [bread.name] };

  expect(await client.setAgent(first)).toMatchObject({ ref: "kitchen-help@1", outcome: "created" });
  expect(await client.setAgent(first)).toMatchObject({ number: 1, outcome: "unchanged" });
  await client.pinToAgent({ agent: "kitchen_help", refs: [tea.name, bike.name] });

  const { digest } = (await client.getSkill({ ref: bread.name })).version;
  expect((await client.getAgent({ agent: "kitchen-help@1" })).skills).toEqual([
    {
      name: bread.name,
      reference: `${bread.name}@sha256:${digest}`,
      pinned: true,
      resolved: `${bread.name}@1`,
    },
    { name: tea.name, reference: "brew-tea@^1", pinned: false, resolved: "brew-tea@1" },
  ]);
  const { skills } = await client.getAgent({ agent: "kitchen-help" });
  expect(skills.map(({ pinned }) => pinned)).toEqual([true, true, true]);
  expect((await client.listAgents()).agents).toMatchObject([{ ref: "kitchen-help@2" }]);
  const page = await client.listAgentVersions({ agent: "kitchen-help", limit: 1 });
  const next = await client.listAgentVersions({ agent: "kitchen-help", cursor: page.nextCursor });
  expect([...page.versions, ...next.versions].map(({ number }) => number)).toEqual([2, 1]);
});

test("lists every bad reference, and changes nothing", async ({ tenant: { client } }) => {
  await createSkills(client);
  await client.archiveSkill({ name: bike.name });
  const bindings = ["missing", "brew-tea@^9", bike.name, "@", "brew-tea@1"];
  const pinned = [`${bread.name}@sha256:${"0".repeat(64)}`];

  const refusal = await client
    .setAgent({ agent: "a", bindings: [tea.name, ...bindings], pinned })
    .catch((error) => error);

  expect(refusal.extensions.references.map(({ reference }) => reference)).toEqual([
    ...bindings,
    ...pinned,
  ]);
  expect((await client.listAgents()).agents).toEqual([]);
  await expect(client.setAgent({ agent: "skill::brew-tea" })).rejects.toThrow("reserved");
});

test("says who uses a skill, also when it is archived", async ({ tenant: { client } }) => {
  await createSkills(client, [tea, { ...bread, dependsOn: ["brew-tea@^1"] }]);
  await client.setAgent({ agent: "cook" });
  await client.bindSkill({ ref: "brew-tea@^1", to: { kind: "agent", agent: "Cook" } });
  await client.bindSkill({ ref: tea.name, to: { kind: "agent", agent: "cook" } });
  await client.bindSkill({
    ref: tea.name,
    to: { kind: "workflow_node", workflow: "w", node: "n" },
  });
  await client.bindSkill({ ref: tea.name, to: { kind: "standalone" } });

  const uses = {
    agents: [{ agent: "cook@2", reference: "brew-tea@^1", pinned: false }],
    workflowNodes: [{ workflow: "w", node: "n" }],
    dependents: [bread.name],
    standalone: true,
  };
  expect(await client.getSkillUses({ name: tea.name })).toMatchObject(uses);
  expect((await client.archiveSkill({ name: tea.name })).affected).toEqual(uses);
  expect((await client.getAgent({ agent: "cook" })).skills).toMatchObject([
    { resolved: null, problem: expect.stringContaining("archived") },
  ]);
});

test("unbinding takes the skill from the agent, and needs the agent to exist", async ({
  tenant: { client },
}) => {
  await client.createSkill(tea);
  const target = { kind: "agent", agent: "cook" } as const;
  await expect(client.bindSkill({ ref: tea.name, to: target })).rejects.toMatchObject({
    status: 404,
  });
  await client.setAgent({ agent: "cook" });
  await client.bindSkill({ ref: tea.name, to: target });

  const uses = await client.unbindSkill({ name: tea.name, from: target }, { idempotencyKey: "k" });

  expect(uses.agents).toEqual([]);
  expect(await client.getAgent({ agent: "cook" })).toMatchObject({ number: 3, skills: [] });
});

test("the CLI sets an agent, binds a skill and selects for it", async ({ tenant }) => {
  await createSkills(tenant.client);

  await tenant.cli(["agent", "set", "cook", "--pin", bread.name]);
  const bound = await tenant.cli(["bind", "brew-tea@^1", "--agent", "cook"]);
  const { json } = await tenant.cli([
    "select",
    "$brew-tea $fix-puncture",
    "--agent",
    "cook",
    "--json",
  ]);

  expect(bound.stdout).toMatch(/agent +cook@2 +brew-tea@\^1/);
  expect(json.selected).toMatchObject([{ ref: "brew-tea@1" }]);
});
