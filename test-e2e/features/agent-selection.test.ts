import { skillTools } from "@skillplane/client";
import { expect } from "vitest";
import { asks, bike, bread, createSkills, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

const coffee = {
  name: tea.name,
  version: "2.0.0",
  summary: "Pull an espresso. Use for coffee grind size, tamping and crema.",
  content: "Grind the beans.",
};
const espresso = "my espresso has no crema, is the coffee grind wrong?";
const refsOf = ({ selected }) => selected.map(({ ref }) => ref);

/** The agent `cook` stays on the first version of a skill whose current one is about coffee. */
async function cookOnOldTea(client) {
  await createSkills(client);
  await client.setAgent({ agent: "cook", bindings: ["brew-tea@^1"], pinned: [bread.name] });
  await client.reviseSkill(coffee);
}

test("scores exactly the versions that the agent resolves to", async ({ tenant: { client } }) => {
  await cookOnOldTea(client);
  const select = async (message, agent = "cook") => refsOf(await client.select({ message, agent }));

  expect(await select(asks.tea)).toEqual(["brew-tea@1"]);
  expect(await select(espresso)).toEqual([]);
  expect(await select(asks.bike)).toEqual([]);

  await client.reviseSkill({ ...tea, version: "1.1.0" });
  await client.reviseSkill({ name: bread.name, content: "Buy a loaf." });
  expect(await select(asks.tea)).toEqual(["brew-tea@3"]);
  expect(await select(asks.bread)).toEqual(["bake-sourdough@1"]);

  await client.setAgent({ agent: "cook", bindings: [bike.name] });
  expect(await select(asks.bike)).toEqual(["fix-puncture@1"]);
  expect(await select(asks.bike, "cook@1")).toEqual([]);
  await expect(select(asks.bike, "cook@9")).rejects.toMatchObject({ status: 404 });
});

test("no reference reaches past the agent's versions", async ({ tenant: { client } }) => {
  await cookOnOldTea(client);
  const ask = (request) => client.select({ message: "hello", agent: "cook", ...request });

  for (const field of ["explicit", "pinned", "carry"]) {
    expect(refsOf(await ask({ [field]: [tea.name, bike.name] }))).toEqual(["brew-tea@1"]);
  }
  expect(refsOf(await ask({ carry: ["brew-tea@2"] }))).toEqual(["brew-tea@1"]);
  expect(await ask({ explicit: ["brew-tea@2"] })).toMatchObject({
    selected: [],
    warnings: [expect.stringContaining("is not brew-tea@1")],
  });

  const { prompt, explained } = await ask({ budget: { others: 2000 }, explain: [bike.name] });
  expect(prompt).toContain(tea.summary);
  expect(prompt).not.toContain(bike.name);
  expect(explained[0].why).toContain('not among the skills of the agent "cook@1"');
});

test("a dependency takes the agent's version, if that satisfies it", async ({
  tenant: { client },
}) => {
  await createSkills(client, [tea, bike, { ...bread, dependsOn: ["brew-tea@^1", bike.name] }]);
  await client.pinToAgent({ agent: "cook", refs: [tea.name, bread.name] });
  await client.reviseSkill({ name: tea.name, version: "1.5.0" });

  const reply = await client.select({ message: asks.bread, agent: "cook" });

  expect(refsOf(reply)).toEqual(["bake-sourdough@1", "brew-tea@1"]);
  expect(reply.warnings).toEqual([expect.stringContaining(bike.name)]);
});

test("search, loading, rendering and the model's tools follow the agent", async ({
  tenant: { client },
}) => {
  await cookOnOldTea(client);
  const agent = "cook";
  const [load, read] = skillTools(client, { agent });

  expect((await client.search({ query: "oolong", agent })).skills).toMatchObject([
    { ref: "brew-tea@1" },
  ]);
  expect((await client.search({ query: bike.name, agent })).skills).toEqual([]);
  expect((await client.render({ ref: tea.name, agent })).content).toContain(tea.content);
  expect(await load.run({ ref: tea.name })).toContain(tea.content);
  expect(await read.run({ ref: tea.name, path: "SKILL.md" })).toContain(tea.content);
  expect(await load.run({ ref: bike.name, agent: "other" })).toContain("not among the skills");
});

test("an archived skill leaves the agent's selections, with a warning", async ({
  tenant: { client },
}) => {
  await cookOnOldTea(client);
  await client.select({ message: asks.tea, agent: "cook" });

  await client.archiveSkill({ name: tea.name });

  expect(await client.select({ message: asks.tea, agent: "cook" })).toMatchObject({
    selected: [],
    warnings: [expect.stringContaining("archived")],
  });
});

test("a label scores the versions that carry it", async ({ tenant: { client } }) => {
  await cookOnOldTea(client);
  const select = (message, rest = {}) => client.select({ message, label: "production", ...rest });
  expect((await select(asks.tea)).warnings).toEqual([expect.stringContaining("no active skill")]);

  await client.setLabel({ name: tea.name, label: "production", version: "1" });
  expect(refsOf(await select(asks.tea))).toEqual(["brew-tea@1"]);
  expect(refsOf(await select(asks.bike))).toEqual([]);

  await client.setLabel({ name: tea.name, label: "production", version: "2" });
  expect(refsOf(await select(espresso))).toEqual(["brew-tea@2"]);
  await expect(select(espresso, { agent: "cook" })).rejects.toMatchObject({ status: 400 });
});

test("a replay uses the agent as it was, or as it is", async ({ tenant: { client } }) => {
  await cookOnOldTea(client);
  const message = asks.tea;
  const { selectionId: id } = await client.select({ message, agent: "cook", session: "s" });
  await client.setAgent({ agent: "cook", bindings: [bike.name] });

  expect(await client.replaySelection({ id, message })).toMatchObject({
    record: { request: { agent: "cook" }, selected: [{ ref: "brew-tea@1" }] },
    differences: [],
  });
  const today = await client.replaySelection({ id, message, catalogue: "current" });
  expect(today.differences).toMatchObject([{ name: tea.name, replayed: null }]);
});
