import { expect } from "vitest";
import { bike, bread, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

test("lists, searches and facets all take a tag or a category in any case and accents", async ({
  tenant: { client },
}) => {
  const summary = "Works by hand.";
  await client.createSkill({ ...tea, summary, category: "Cuisine", tags: ["Café", "CAFE"] });
  await client.createSkill({ ...bike, summary, category: "Shed", tags: ["workshop"] });
  // A list before the last skill is made, whose order must not be kept for the later lists.
  await client.listSkills();
  await client.createSkill({ ...bread, summary, category: "cuisiné", tags: ["cafe"] });
  const names = ({ skills }) => skills.map(({ name }) => name).sort();

  for (const filter of [{ tag: "cafe" }, { tag: "CAFÉ" }, { category: "Cuisiné" }]) {
    expect(names(await client.listSkills(filter))).toEqual([bread.name, tea.name]);
    expect(names(await client.search({ query: "works", ...filter }))).toEqual([
      bread.name,
      tea.name,
    ]);
  }
  const { categories, tags } = await client.getCatalogueFacets();
  expect([categories, tags].map((facets) => facets.map(({ count }) => count))).toEqual([
    [2, 1],
    [2, 1],
  ]);
});
