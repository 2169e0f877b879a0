import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject } from "vitest";
import {
  acceptAll,
  checkOf,
  createVictim,
  punctures,
  should,
  thief,
} from "../support/calibration.ts";
import { catchAll, household, treeOf } from "../support/catch-all.ts";
import { folder, skillMd } from "../support/files.ts";
import { run } from "../support/processes.ts";
import { asks, bike, bread, tea } from "../support/skills.ts";
import { storedBy } from "../support/stored.ts";
import type { Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

type Files = Record<string, string | Uint8Array>;

const NO_CHANGES = { regressions: [], fixes: [], alsoFires: [] };

/** A source, with the token that its CI would have. */
async function sourceOf(tenant: Tenant, source = "team") {
  const { token } = await tenant.client.createToken({ scope: "operator", source });
  const env = { SKILLPLANE_TOKEN: token };
  const sync = (files: Files, ...flags: string[]) =>
    tenant.cli(["sync", folder(files), "--source", source, ...flags], { env });
  return {
    merge: async (files: Files, ...flags: string[]) =>
      expect(await sync(files, ...flags)).toMatchObject({ code: 0 }),
    dryRun: (files: Files, ...flags: string[]) => sync(files, "--dry-run", ...flags),
  };
}

function markdownFile() {
  const path = join(folder(), "report.md");
  return { flags: ["--markdown", path], read: () => readFileSync(path, "utf8") };
}

test("a catch-all that fires on another source's messages is reported, and nothing is written", async ({
  tenant,
}) => {
  await (await sourceOf(tenant, "household")).merge(treeOf(...household));
  const { dryRun } = await sourceOf(tenant);
  await checkOf(tenant.client, tea.name);
  const stored = await storedBy(inject("system"), tenant.name);
  const markdown = markdownFile();

  const { code, stdout } = await dryRun(treeOf(catchAll), ...markdown.flags);

  expect(code).toBe(0);
  expect(stdout).toContain("0 regressions, 0 fixed, and 1 skill now also fires");
  expect(stdout).toContain("warning: home-helper now also fires on 3 of 4 messages");
  expect(markdown.read()).toMatch(/^## Skill tests passed with a warning.*created `home-helper`/s);
  expect(await dryRun(treeOf(catchAll), "--fail-on-also-fires")).toMatchObject({ code: 1 });
  expect(await storedBy(inject("system"), tenant.name)).toBe(stored);
});

test("it finds what `test --base` finds for the same change", async ({ tenant }) => {
  const [teas, bikes, breads, socks] = household;
  const before = treeOf(teas, bikes, { ...breads, summary: "Make dinner." }, socks);
  const after = treeOf(
    teas,
    { ...bikes, summary: "Tune a violin.", content: "Bow." },
    breads,
    catchAll,
  );
  const { merge, dryRun } = await sourceOf(tenant);
  await merge(before);

  const { code, json } = await dryRun(after, "--json");
  const local = await run(["test", "--dir", folder(after), "--base", folder(before), "--json"]);

  expect([code, local.code]).toEqual([1, 1]);
  expect(json.impact).toMatchObject({
    changes: { regressions: [{}], alsoFires: [{ skill: catchAll.name }] },
    dropped: [{ skill: socks.name, scenarios: 1 }],
    overlaps: expect.arrayContaining([expect.anything()]),
  });
  const { dir, results, ...sameForBoth } = local.json;
  expect(json.impact).toMatchObject(sameForBoth);
});

test("breaking a scenario on the server fails it, and a reported message is never shown", async ({
  tenant,
}) => {
  const { client } = tenant;
  const reported = "Zelda Quux had a puncture on her mountain bike trail ride";
  await createVictim(client);
  await acceptAll(client, bike.name, [reported]);
  const { dryRun } = await sourceOf(tenant);
  const markdown = markdownFile();

  const asText = await dryRun(treeOf(thief), ...markdown.flags);
  const asJson = await dryRun(treeOf(thief), "--json");

  expect([asText.code, asJson.code]).toEqual([1, 1]);
  for (const report of [asText.stdout + asText.stderr, asJson.stdout, markdown.read()]) {
    expect(report).toContain(punctures[0]);
    expect(report).toContain("[a reported message]");
    expect(report).not.toMatch(/zelda|quux/i);
  }
  expect(await dryRun(treeOf(thief), "--no-impact")).toMatchObject({ code: 0 });
});

test("archiving a skill fixes what it took, and breaks what it brought along", async ({
  tenant,
}) => {
  const { client } = tenant;
  await createVictim(client);
  await client.addScenarios({ name: bread.name, scenarios: should(["plan a trail route"]) });
  const knots = treeOf({ name: "knots", summary: "Tie a bowline.", content: "Loop it." });
  const { merge, dryRun } = await sourceOf(tenant);
  await merge({
    ...knots,
    "thief/SKILL.md": skillMd(thief.name, thief.summary, `depends-on: ${bread.name}\n`),
  });

  const { code, json } = await dryRun(knots, "--json");

  const skillsIn = (changes) => new Set(changes.map(({ after }) => after.scenario.skill));
  expect(code).toBe(1);
  expect(skillsIn(json.impact.changes.fixes)).toEqual(new Set([bike.name]));
  expect(skillsIn(json.impact.changes.regressions)).toEqual(new Set([bread.name]));
});

test("a tree that takes many requests to check is compared as a whole", async ({ tenant }) => {
  const fillers = Array.from({ length: 60 }, (_, n) => ({
    name: `filler-${n}`,
    summary: `Does chore${n}.`,
    content: `Step${n}. `.repeat(3000),
  }));
  // By name, the fillers put the catch-all in another batch than the skill that it fires beside.
  const files = treeOf(household[0], ...fillers, { ...catchAll, summary: tea.summary });
  const { dryRun } = await sourceOf(tenant);

  const { json } = await dryRun(files, "--json");

  expect(json.skills).toHaveLength(62);
  expect(json.impact.changes).toMatchObject({
    fixes: [{ after: { scenario: { skill: tea.name } } }],
    alsoFires: [{ skill: catchAll.name }],
  });
});

test("an edit keeps the triggers and scenarios that the sync would keep", async ({ tenant }) => {
  const skill = { ...tea, message: "whisk matcha" };
  const triggers = "triggers:\n  examples: [whisk matcha]\n";
  const { merge, dryRun } = await sourceOf(tenant);
  await merge({ ...treeOf(skill), [`${tea.name}/agents/skillplane.yaml`]: triggers });
  const edited = treeOf({ ...tea, content: "Boil it." });

  expect((await dryRun(edited, "--json")).json.impact).toMatchObject({
    passed: true,
    results: [{ outcome: "loaded", scenario: { message: skill.message } }],
  });
  expect(
    await dryRun({ ...edited, [`${tea.name}/agents/skillplane.yaml`]: "triggers: {}\n" }, "--json"),
  ).toMatchObject({ code: 1, json: { impact: { changes: { regressions: [{}] } } } });
});

test("a removed scenario fails it until that is allowed, and so does an unreadable file", async ({
  tenant,
}) => {
  const { merge, dryRun } = await sourceOf(tenant);
  await merge(treeOf({ ...tea, message: asks.tea }));
  const replaced = treeOf({ ...tea, message: "brew green tea" });

  expect(await dryRun(replaced, "--json")).toMatchObject({
    code: 1,
    json: { impact: { removed: [{ message: asks.tea }] } },
  });
  expect(await dryRun(replaced, "--allow-removed")).toMatchObject({ code: 0 });
  expect(
    await dryRun({ ...replaced, "brew-tea/evals/more.json": "[{" }, "--allow-removed"),
  ).toMatchObject({ code: 1, stdout: expect.stringContaining("error: brew-tea: evals/more.json") });
});

test("a rename loses no scenario, a reported one included, and nor does the next edit", async ({
  tenant,
}) => {
  const { merge, dryRun } = await sourceOf(tenant);
  const skill = { ...tea, message: "brew green tea" };
  await merge(treeOf(skill));
  await acceptAll(tenant.client, tea.name, [asks.tea]);
  const markdown = markdownFile();
  const nothingLost = {
    totals: { scenarios: 2, passed: 2 },
    changes: NO_CHANGES,
    removed: [],
    dropped: [],
  };

  const renamed = await dryRun(treeOf(skill), "--prefix", "acme", "--json", ...markdown.flags);

  expect(renamed.json.impact).toMatchObject(nothingLost);
  expect(renamed.stdout).not.toContain(asks.tea);
  expect(markdown.read()).toContain("created `acme-brew-tea`, renamed from `brew-tea`");

  await merge(treeOf(skill), "--prefix", "acme");
  const edited = await dryRun(treeOf({ ...skill, content: "Steep it longer." }), "--json");
  expect(edited.json.impact).toMatchObject(nothingLost);
});

test("a refused tree is not compared, and its Markdown says why", async ({ tenant }) => {
  const { dryRun } = await sourceOf(tenant);
  const markdown = markdownFile();

  const { code, json } = await dryRun(
    { ...treeOf(tea), "@all/SKILL.md": "Text." },
    "--json",
    ...markdown.flags,
  );

  expect(code).toBe(1);
  expect(json).not.toHaveProperty("impact");
  expect(markdown.read()).toMatch(/^## Skill sync failed.*- `@all`: `/s);
  expect(markdown.read()).toMatch(/\n {4,}--exclude .*@all/);
});
