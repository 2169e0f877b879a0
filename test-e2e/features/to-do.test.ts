import { allPages } from "@skillplane/client";
import { expect } from "vitest";
import { should } from "../support/calibration.ts";
import { asks, bike, bread, createSkills, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

const namesIn = ({ skills }: { skills: { name: string }[] }) => skills.map(({ name }) => name);

test("a skill is listed as failing until its latest run passes", async ({ tenant: { client } }) => {
  await createSkills(client);
  for (const { name } of [tea, bike, bread]) {
    await client.addScenarios({ name, scenarios: should(["whisk matcha"]) });
  }
  await client.startRun({ ref: tea.name });
  await client.startRun({ ref: bike.name });

  const pages = await allPages((cursor) => client.listFailingSkills({ limit: 1, cursor }));
  expect(pages.map(namesIn)).toEqual([[tea.name], [bike.name]]);
  expect(pages[1]).toMatchObject({ total: 2, untested: 1 });

  await client.reviseSkill({ name: tea.name, summary: "Whisk matcha." });
  await client.startRun({ ref: tea.name });
  await client.archiveSkill({ name: bike.name });
  expect(await client.listFailingSkills()).toMatchObject({ skills: [], total: 0 });
});

test("a skill is unused until it is selected, or a model loads it", async ({
  tenant: { client },
}) => {
  await createSkills(client);
  const pages = await allPages((cursor) => client.listUnusedSkills({ limit: 2, cursor }));
  expect(pages.flatMap(namesIn)).toEqual([tea.name, bike.name, bread.name]);
  expect(pages[1]).toMatchObject({ total: 3, hasTraffic: false });

  await client.select({ session: "ann", message: asks.tea });
  await client.loadSkill({ session: "ann", ref: bike.name });

  await expect.poll(async () => namesIn(await client.listUnusedSkills())).toEqual([bread.name]);
});

test("a search with a status also finds skills that cannot be selected", async ({ tenant }) => {
  const { client } = tenant;
  await createSkills(client, [tea, { ...tea, name: "old-tea" }]);
  await client.archiveSkill({ name: "old-tea" });
  await client.setPolicy({ approvals: 1 });
  await client.createSkill({ ...tea, name: "new-tea" });
  const found = async (status?: "active" | "archived" | "all") =>
    namesIn(await client.search({ query: "oolong", status })).sort();

  expect(await found()).toEqual(["brew-tea"]);
  expect(await found("active")).toEqual(["brew-tea", "new-tea"]);
  expect(await found("all")).toEqual(["brew-tea", "new-tea", "old-tea"]);
  const { json } = await tenant.cli(["search", "oolong", "--status", "archived", "--json"]);
  expect(namesIn(json)).toEqual(["old-tea"]);

  await client.restoreSkill({ name: "old-tea" });
  expect(await found("archived")).toEqual([]);
});

test("the last change moves with the tenant's writes, and not with its reads", async ({
  tenant: { client },
}) => {
  const before = await client.getLastChange();
  await client.select({ session: "ann", message: asks.tea });
  expect(await client.getLastChange()).toEqual(before);

  const { position } = await client.createSkill(tea);
  expect((await client.getLastChange()).position >= position).toBe(true);
});
