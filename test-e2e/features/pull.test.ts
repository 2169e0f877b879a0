import { appendFileSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { acceptAll, should } from "../support/calibration.ts";
import { contentsOf, folder, skillMd } from "../support/files.ts";
import { asks, bike, tea } from "../support/skills.ts";
import { syncing } from "../support/sync.ts";
import type { Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const YAML = "agents/skillplane.yaml";
const EXPECTATIONS = "evals/expectations.jsonl";
const line = (query: string, label = true) =>
  `${JSON.stringify({ query, should_trigger: label })}\n`;

const treeWith = (more = {}) =>
  folder({
    "brew-tea/SKILL.md": skillMd(tea.name, tea.summary, "", tea.content),
    "fix-puncture/SKILL.md": skillMd(bike.name, bike.summary, "", bike.content),
    ...more,
  });

async function pulling(tenant: Tenant, path: string, flags: string[] = [], env = {}) {
  const args = ["pull", path, "--source", "team", "--json", ...flags];
  const { json, code } = await tenant.cli(args, { env });
  return { ...json, code, results: json.skills?.map((s) => `${s.status} ${s.name}`) };
}

test("a pull gives the tree what the server learned, and its sync makes no version", async ({
  tenant,
}) => {
  const { client } = tenant;
  const [name, other] = ["p-brew-tea", "p-fix-puncture"];
  const own = "triggers:\n  phrases:\n    - oolong # Ours.\n";
  const tree = treeWith({ [`brew-tea/${YAML}`]: own });
  const read = (path: string) => readFileSync(join(tree, path), "utf8");
  await syncing(tenant, tree, ["--prefix", "p"]);
  await acceptAll(client, name, [asks.tea]);
  const triggers = { phrases: ["oolong", "cuppa"], glossary: { EG: "earl grey" } };
  await client.reviseSkill({ name, job: "job", triggers });
  await client.addExamples({ name: other, examples: ["my back wheel is soft"] });
  await client.setPolicy({ approvals: 1 });
  await client.addExamples({ name: other, examples: ["this one waits"] });
  const viewer = { SKILLPLANE_TOKEN: (await client.createToken({ scope: "viewer" })).token };
  const { token } = await client.createToken({ scope: "operator", source: "team" });
  const bound = { SKILLPLANE_TOKEN: token };
  const before = contentsOf(tree);

  expect(await pulling(tenant, tree, ["--dry-run"], viewer)).toMatchObject({
    written: false,
    skills: [{ name, scenarios: { added: 1 }, triggers: { added: 2 }, reportedMessages: 1 }, {}],
    warnings: [expect.stringContaining("Git cannot forget")],
  });
  expect(contentsOf(tree)).toEqual(before);

  expect(await pulling(tenant, tree, [], bound)).toMatchObject({ code: 0, written: true });
  expect(read(`brew-tea/${YAML}`)).toBe(`${own}    - cuppa\n  glossary:\n    EG: earl grey\n`);
  expect(read(`brew-tea/${EXPECTATIONS}`)).toBe(line(asks.tea));
  expect(read(`fix-puncture/${YAML}`)).toBe(
    "triggers:\n  examples:\n    - my back wheel is soft\n",
  );

  const unchanged = [`unchanged ${name}`, `unchanged ${other}`];
  expect((await syncing(tenant, tree, [], bound)).results).toEqual(unchanged);
  expect((await client.getSkill({ ref: name })).latest).toBe(2);
  expect(await pulling(tenant, tree)).toMatchObject({ written: false, results: unchanged });

  appendFileSync(join(tree, "brew-tea", EXPECTATIONS), line("one further scenario"));
  writeFileSync(join(tree, "brew-tea", YAML), own);
  expect((await syncing(tenant, tree, [], bound)).results).toContain(`versioned ${name}`);
});

test("a pull follows a rename, before and after its sync, into each copy", async ({ tenant }) => {
  const { client } = tenant;
  const tree = treeWith();
  await syncing(tenant, tree);
  const [{ id }] = await acceptAll(client, tea.name, [asks.tea]);
  await client.addScenarios({ name: tea.name, scenarios: should(["a cuppa"]) });
  const renamed = skillMd("make-tea", tea.summary, "", tea.content);
  const moved = treeWith({ "brew-tea/SKILL.md": renamed, "copies/brew-tea/SKILL.md": renamed });
  const both = () =>
    ["brew-tea", "copies/brew-tea"].map((path) =>
      readFileSync(join(moved, path, EXPECTATIONS), "utf8"),
    );

  expect((await pulling(tenant, moved)).results).toContain("pulled brew-tea");
  expect(both()).toEqual(Array(2).fill(line(asks.tea) + line("a cuppa")));

  await syncing(tenant, moved);
  await client.removeScenario({ name: "make-tea", id });
  expect((await pulling(tenant, moved)).results).toContain("pulled make-tea");
  expect(both()).toEqual(Array(2).fill(line("a cuppa")));
  expect((await syncing(tenant, moved)).results).toContain("unchanged make-tea");
});

test("one refusal leaves the whole tree as it was", async ({ tenant }) => {
  const { client } = tenant;
  const tree = treeWith({ [`fix-puncture/${EXPECTATIONS}`]: line("my tyre") });
  await syncing(tenant, tree);
  for (const { name } of [tea, bike]) await client.addScenarios({ name, scenarios: should(["a"]) });
  const file = join(tree, "fix-puncture", EXPECTATIONS);
  renameSync(file, join(tree, "shared.jsonl"));
  symlinkSync("../../shared.jsonl", file);
  const before = contentsOf(tree);

  expect(await pulling(tenant, tree)).toMatchObject({
    code: 1,
    written: false,
    skills: [{}, { name: bike.name, status: "refused", error: expect.stringContaining("symlink") }],
  });
  expect(contentsOf(tree)).toEqual(before);
});
