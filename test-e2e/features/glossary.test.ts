import { expect } from "vitest";
import { checkOf, should } from "../support/calibration.ts";
import { folder, skillMd } from "../support/files.ts";
import { bike, createSkills, namesOf, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

const message = "how long for a cuppa?";

test("a term applies once it is set, is explained, and goes when it is removed", async ({
  tenant: { client, cli },
}) => {
  await createSkills(client);
  expect(namesOf(await client.select({ message }))).toEqual([]);

  await cli(["glossary", "set", "cuppa", "steeping", "oolong", "tea"]);
  await cli(["glossary", "set", "flat", "bicycle puncture"]);

  const { stdout } = await cli(["select", message]);
  expect(stdout).toMatch(/^brew-tea@1 +scored/m);
  expect(stdout).toContain('Read "cuppa" as "steeping oolong tea", which tenant-glossary defines.');
  await cli(["glossary", "remove", "Cuppa"]);
  expect(JSON.parse((await cli(["glossary", "--json"])).stdout).terms).toEqual([
    { term: "flat", meaning: "bicycle puncture", skill: "tenant-glossary" },
  ]);
  expect((await cli(["select", message])).stdout).toContain("No skill was selected.");
});

test("the shared glossary is not listed as a skill to install, or as an unused one", async ({
  tenant: { client, cli },
}) => {
  await createSkills(client, [tea]);
  await cli(["glossary", "set", "cuppa", "tea"]);

  expect.soft((await client.listSkillStats()).neverSelected).toEqual([tea.name]);
  expect.soft((await client.listDiscoverySkills({})).skills).toMatchObject([{ name: tea.name }]);
});

test("the gate holds a term that breaks another skill's scenario", async ({
  tenant: { client, cli },
}) => {
  await createSkills(client);
  await client.addScenarios({ name: bike.name, scenarios: should([message], false) });
  await client.setPolicy({ releaseGate: true });

  const { stdout } = await cli(["glossary", "set", "cuppa", "repair a bicycle puncture"]);

  expect(stdout).toContain("It waits at the release gate");
  expect(await checkOf(client, "tenant-glossary")).toMatchObject({
    status: "failed",
    regressions: [{ after: { scenario: { skill: bike.name } } }],
  });
  expect((await client.listGlossary({})).terms).toEqual([]);
});

test("an edit of other triggers keeps a skill's terms", async ({ tenant: { client } }) => {
  const glossary = { cuppa: "tea", "C#: old": "legacy # code" };
  await client.createSkill({ ...tea, triggers: { glossary } });

  const edited = await client.reviseSkill({ name: tea.name, triggers: { examples: ["chai"] } });
  expect(edited.triggers.glossary).toEqual(glossary);

  const cleared = await client.reviseSkill({ name: tea.name, triggers: { glossary: {} } });
  expect(cleared.triggers.glossary).toBeUndefined();
});

test("a folder's terms apply with no server, and one that cannot be used is a finding", async ({
  tenant: { cli },
}) => {
  const dir = folder({
    "brew-tea/SKILL.md": skillMd(tea.name, tea.summary),
    "brew-tea/agents/skillplane.yaml":
      "\uFEFFtriggers:\r\n  glossary:\r\n    cuppa: steeping oolong tea\r\n    brew: [a, b]\r\n",
  });

  expect((await cli(["select", message, "--dir", dir])).stdout).toMatch(/^brew-tea@1 +scored/m);
  expect((await cli(["lint", dir])).stdout).toContain(
    'skillplane.yaml:4: The term "brew" was ignored.',
  );
});
