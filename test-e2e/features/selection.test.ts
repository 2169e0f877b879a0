import { skillTools } from "@skillplane/client";
import { expect } from "vitest";
import { folder, skillMd } from "../support/files.ts";
import { asks, bike, bread, createSkills, manyTeas, namesOf, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

test("selects with reasons, and selects nothing when nothing fits", async ({ tenant }) => {
  await createSkills(tenant.client);

  const reply = await tenant.client.select({ message: asks.tea, explain: [bike.name] });
  const chat = await tenant.client.select({ message: "what will the weather be tomorrow" });
  const shown = await tenant.cli(["select", asks.tea]);

  expect(reply.selected).toMatchObject([{ ref: "brew-tea@1", via: "scored", loaded: true }]);
  expect(reply.selected[0].reasons.map(({ matched }) => matched).join(" ")).toContain("oolong");
  expect(reply.explained).toMatchObject([{ name: bike.name, selected: false }]);
  expect(reply.prompt).toContain(tea.content);
  expect(chat).toMatchObject({ selected: [], prompt: "" });
  expect(shown.stdout).toMatch(/brew-tea@1 +scored/);
});

test("an explicit reference and a dependency reach old versions", async ({
  tenant: { client },
}) => {
  await createSkills(client, [tea, bike]);
  await client.reviseSkill({ name: tea.name, content: "New tea." });
  await client.reviseSkill({ name: bike.name, content: "New bike.", version: "2.0.0" });
  await client.createSkill({ ...bread, dependsOn: ["fix-puncture@^1", "gone"] });

  const reply = await client.select({ message: asks.bread, explicit: ["brew-tea@1"] });

  expect(reply.selected.map(({ ref, via }) => `${ref} ${via}`)).toEqual([
    "brew-tea@1 explicit",
    "bake-sourdough@1 scored",
    "fix-puncture@1 dependency",
  ]);
  expect(reply.prompt).toContain(tea.content);
  expect(reply.prompt).toContain(bike.content);
  expect(reply.warnings).toEqual([expect.stringContaining('"gone"')]);
});

test("the loaders fetch what the prompt only lists", async ({ tenant }) => {
  const long = "A line of the almanac.\n".repeat(100_000);
  const source = folder({
    "SKILL.md": skillMd("tides", "Predicts tides.", "", "Read the almanac. ".repeat(50)),
    "references/almanac.md": long,
    "references/mare\u0301e.md": "From a Mac.",
    "assets/chart.dat": Buffer.from([0, 255, 1]),
  });
  await tenant.cli(["import", source]);
  const [load, read] = skillTools(tenant.client);

  const reply = await tenant.client.select({ message: "$tides", budget: { characters: 400 } });

  expect(reply.selected).toMatchObject([{ ref: "tides@1", loaded: false }]);
  expect(reply.prompt).toContain("references/almanac.md");
  expect(await load.run({ ref: "tides@1" })).toContain("Read the almanac.");
  expect(await read.run({ ref: "tides", path: "./references/almanac.md" })).toBe(long);
  expect(await read.run({ ref: "tides", path: "references/mar\u00e9e.md" })).toBe("From a Mac.");
  expect((await tenant.cli(["load", "tides"])).stdout).toMatch(/Read the almanac.*almanac.md/s);
  expect((await tenant.cli(["load", "tides", "references/mar\u00e9e.md"])).stdout).toBe(
    "From a Mac.\n",
  );
  expect(await read.run({ ref: "tides", path: "../../etc/passwd" })).toContain("has no file");
  expect(
    await tenant.client.readSkillResource({ ref: "tides", path: "assets/chart.dat" }),
  ).toMatchObject({ encoding: "base64", content: "AP8B" });
});

test("renders variables, and reports the unknown ones", async ({ tenant: { client } }) => {
  await client.createSkill({ ...tea, content: "Steep {{ kind }} for {{minutes}}." });

  expect(await client.render({ ref: tea.name, variables: { kind: "sencha" } })).toMatchObject({
    content: "Steep sencha for {{minutes}}.",
    filled: ["kind"],
    unknown: ["minutes"],
  });
});

test("search follows edits to details", async ({ tenant }) => {
  await createSkills(tenant.client);
  await tenant.client.reviseSkill({ name: bike.name, tags: ["workshop"] });

  const typo = await tenant.cli(["search", "sourdogh", "--json"]);
  const tagged = await tenant.client.search({ query: "works", tag: "workshop" });

  expect(typo.json.skills).toMatchObject([{ name: bread.name }]);
  expect(typo.json.scorer).toMatch(/^words/);
  expect(tagged.skills).toMatchObject([{ name: bike.name }]);
});

test("counts selections by version", async ({ tenant: { client } }) => {
  await createSkills(client);
  await client.select({ message: asks.tea });
  await client.listSelectionCounts();
  await client.select({ message: asks.tea });

  expect((await client.listSelectionCounts()).counts).toMatchObject([
    { name: tea.name, number: 1, selections: 2 },
  ]);
});

test("counts offers apart from selections", async ({ tenant }) => {
  const { client } = tenant;
  await createSkills(client, manyTeas);
  const [{ name }] = (await client.select({ message: asks.tea })).shortlist;
  await client.listSelectionCounts();
  await client.select({ message: asks.tea });
  await client.select({ message: asks.tea, trial: true });

  expect((await client.listSelectionCounts({ name })).counts).toEqual([
    { name, number: 1, selections: 0, offers: 2, loads: 0, misses: 0, lastSelectedAt: null },
  ]);
  expect((await client.listSkillStats()).neverSelected).toContain(name);
  expect((await tenant.cli(["stats"])).stdout).toMatch(new RegExp(`${name} +0 +2 `));
});

test("the CLI shows the shortlist and the scorer, and keeps both out of --prompt", async ({
  tenant,
}) => {
  await createSkills(tenant.client, manyTeas);
  const { shortlist, scorer } = await tenant.client.select({ message: asks.tea });
  const select = (...args: string[]) => tenant.cli(["select", asks.tea, ...args]);

  const { stdout } = await select();

  expect(stdout).toMatch(new RegExp(`SHORTLIST.*\\n${shortlist[0].ref} +\\d+%`));
  expect(stdout).toContain(`Scorer: ${scorer}`);
  expect((await select("--prompt")).stdout).not.toContain(shortlist[0].name);
  expect((await select("--shortlist", "1", "--json")).json.shortlist).toEqual([shortlist[0]]);
  expect(await select("--min-confidence", "80")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("from 0 to 1"),
  });
});

test("answers with a warning when `after` is not a position of this store", async ({ tenant }) => {
  await createSkills(tenant.client);

  const reply = await tenant.client.select({ message: asks.tea, after: "zzz" });

  expect(namesOf(reply)).toEqual([tea.name]);
  expect(reply.warnings).toEqual([expect.stringContaining("`after`")]);
});
