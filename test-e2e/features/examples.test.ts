import { join } from "node:path";
import { expect } from "vitest";
import { checkOf, createVictim, LONG_POLL, punctures, thief } from "../support/calibration.ts";
import { folder, skillMd } from "../support/files.ts";
import { bike, bread, createSkills, namesOf, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

function fileOf(examplesByName: Record<string, string[]>) {
  const rows = Object.entries(examplesByName).map(([name, examples]) => ({ name, examples }));
  const text = rows.map((row) => JSON.stringify(row)).join("\n");
  return join(folder({ "examples.jsonl": text }), "examples.jsonl");
}

const namesIn = ({ json }) => json.skills.map(({ name }) => name);

test("todo lists the skills without examples, each with its rivals", async ({ tenant }) => {
  const { client, cli } = tenant;
  const tyre = { name: "fit-tyre", summary: "Fit a bicycle tyre and inner tube.", content: "Fit." };
  await createSkills(client, [tea, bike, bread]);
  await client.createSkill({ ...tyre, triggers: { examples: ["new bicycle tyre"] } });
  await client.createSkill({ ...thief, implicit: false });
  await client.archiveSkill({ name: bread.name });

  expect((await cli(["examples", "todo", "--json"])).json).toEqual({
    total: 2,
    skills: [
      { name: tea.name, summary: tea.summary, rivals: [] },
      {
        name: bike.name,
        summary: bike.summary,
        rivals: [{ name: tyre.name, summary: tyre.summary }],
      },
    ],
  });
});

test("a batch gets one check, which holds only the version that does harm", async ({ tenant }) => {
  const { client, cli } = tenant;
  await createVictim(client);
  await checkOf(client, bread.name);
  await client.setPolicy({ releaseGate: true });
  const file = fileOf({
    [tea.name]: ["put the kettle on"],
    [bread.name]: punctures,
    [bike.name]: ["soft wheel"],
  });

  const added = await cli(["examples", "add", file, "--json"]);

  expect(added.json.skills).toMatchObject(
    [1, 6, 1].map((count) => ({ added: count, gated: true })),
  );
  expect(namesIn(await cli(["examples", "todo", "--json"]))).toEqual([]);
  const selected = async () => namesOf(await client.select({ message: "soft wheel" }));
  await expect.poll(selected, LONG_POLL).toEqual([bike.name]);
  const { check } = await checkOf(client, tea.name);
  expect(check).toMatchObject({ passed: 2, failed: 1 });
  expect((await client.getSkill({ ref: bread.name })).version.number).toBe(1);

  const again = await cli(["examples", "add", file, "--json"]);
  expect(again.json.skills).toMatchObject(added.json.skills.map(({ ref }) => ({ ref, added: 0 })));
});

test("a version that says more is to come is checked with the batch's last", async ({ tenant }) => {
  const { client } = tenant;
  await createVictim(client);
  await checkOf(client, bread.name);

  await client.addExamples({ name: tea.name, examples: ["cuppa?"], moreToCome: true });
  await client.reviseSkill({ name: bike.name, content: "An edit in the middle of the batch." });
  expect((await checkOf(client, bike.name)).check).toMatchObject({ passed: 1 });
  await client.addExamples({ name: bread.name, examples: ["flat loaf"] });

  expect((await checkOf(client, tea.name)).check).toMatchObject({ passed: 2 });
});

test("a team adds to its synced skill, and a batch with another's is refused whole", async ({
  tenant,
}) => {
  const root = folder({ "expenses/SKILL.md": skillMd("expenses") });
  const ci = await tenant.member("ci", ["finance"], { source: "finance" });
  const sync = async () =>
    (await ci.cli(["sync", root, "--source", "finance", "--json"])).json.skills;
  await sync();
  await tenant.client.createSkill(tea);
  const fay = await tenant.member("fay", ["finance"]);
  const intern = await tenant.member("intern", ["marketing"]);
  const file = fileOf({ [tea.name]: ["cuppa?"], expenses: ["claim my taxi fare"] });

  expect(namesIn(await intern.cli(["examples", "todo", "--json"]))).toEqual([tea.name]);
  const refused = await intern.cli(["examples", "add", file]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('team "finance"') });
  expect((await tenant.client.getSkill({ ref: tea.name })).latest).toBe(1);

  expect((await fay.cli(["examples", "add", file])).code).toBe(0);
  expect(await sync()).toMatchObject([{ status: "unchanged" }]);
  expect(await tenant.client.getSkill({ ref: "expenses" })).toMatchObject({
    version: { number: 2, cause: "calibration" },
    triggers: { examples: ["claim my taxi fare"] },
  });
});

test("import says how many of the skills that it wrote have no examples", async ({ tenant }) => {
  await tenant.client.createSkill(bread);
  const root = folder({
    "one/SKILL.md": skillMd("one"),
    "two/SKILL.md": skillMd("two"),
    "two/agents/skillplane.yaml": "triggers:\n  examples: [do two]\n",
  });

  expect((await tenant.cli(["import", root])).stderr).toMatch(
    /1 skill has no examples.*examples todo/,
  );
  expect((await tenant.cli(["import", root])).stderr).not.toContain("examples");
});

test("with the policy on and no model, a new skill's job says what is missing", async ({
  tenant,
}) => {
  const { client } = tenant;
  await client.setPolicy({ draftExamples: true });

  await client.createSkill(tea);

  await expect
    .poll(async () => (await client.listJobs()).jobs, LONG_POLL)
    .toMatchObject([
      { skills: [tea.name], status: "failed", why: expect.stringContaining("No model") },
    ]);
});
