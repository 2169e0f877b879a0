import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Client } from "@skillplane/client";
import { expect, inject } from "vitest";
import {
  acceptAll,
  checkOf,
  createTaughtVictim,
  JARGON,
  LONG_POLL,
  should,
  thief,
} from "../support/calibration.ts";
import { catchAll, household } from "../support/catch-all.ts";
import { folder, skillMd } from "../support/files.ts";
import { asks, bike, bread, createSkills, tea } from "../support/skills.ts";
import { storedBy } from "../support/stored.ts";
import { test } from "../support/test.ts";

const { name } = tea;
const wanted = { query: asks.tea, should_trigger: true };
const oolong = {
  name: "steep-oolong",
  summary: "How long to steep oolong tea.",
  content: "Three minutes.",
  triggers: { examples: [asks.tea] },
};

function importTea(client: Client, evals: object[], { summary, content } = tea) {
  const files = {
    "SKILL.md": skillMd(name, summary, "", content),
    "evals/evals.json": JSON.stringify(evals),
  };
  return client.publishSkill({
    merge: true,
    files: Object.entries(files).map(([path, text]) => ({ path, data: btoa(text) })),
  });
}

/** `brew-tea@1` is released with these scenarios, and then the gate is turned on. */
async function gateBehind(client: Client, evals: object[] = [wanted]) {
  await createSkills(client, [bike, bread]);
  await importTea(client, evals);
  await client.setPolicy({ releaseGate: true });
}

const messagesOf = async (client: Client) =>
  (await client.listScenarios({ name })).scenarios.map(({ message }) => message);
const currentOf = async (client: Client, name: string) =>
  (await client.listLabels({ name })).labels.current;

test("a gated version's evals do not replace the released one's", async ({
  tenant: { client },
}) => {
  await gateBehind(client);
  await client.createSkill(oolong);
  expect((await checkOf(client, oolong.name)).status).toBe("failed");

  await importTea(client, [{ variables: {}, expected: "Warm" }], { ...tea, content: "Boil it." });
  const { status, check } = await checkOf(client, name);

  expect(status).toBe("failed");
  expect(await checkOf(client, oolong.name)).toMatchObject({ status: "failed", check });
  expect(await currentOf(client, oolong.name)).toBeUndefined();
  expect(await messagesOf(client)).toEqual([asks.tea]);
});

test("no version passes by dropping or relabelling what it breaks, but an operator can", async ({
  tenant: { client },
}) => {
  const other = { ...tea, summary: "Knit woollen socks.", content: "Cast on." };
  await gateBehind(client, [{ ...wanted, query: "how long do I steep oolong?" }]);

  await importTea(client, [{ query: "knit woollen socks", should_trigger: true }], other);
  await importTea(client, [{ query: "how long do I steep oolong?", should_trigger: false }], other);
  await importTea(
    client,
    [{ ...wanted, query: "how long do I steep oolong?", model_labelled: true }],
    other,
  );

  for (const number of [2, 3, 4]) {
    expect(await checkOf(client, `${name}@${number}`)).toMatchObject({
      status: "failed",
      regressions: [{ after: { scenario: { shouldSelect: true, modelLabelled: false } } }],
    });
  }
  expect(await client.startRun({ ref: `${name}@2` })).toMatchObject({ total: 2, failed: 1 });

  await client.addScenarios({ name, scenarios: should(["how long do I steep oolong?"], false) });
  await expect.poll(() => currentOf(client, name), LONG_POLL).toBe(4);
});

test("the gate holds a rival of scenarios that have become examples", async ({ tenant }) => {
  const { client } = tenant;
  await createTaughtVictim(client);
  await client.setPolicy({ releaseGate: true });

  await client.createSkill(thief);

  expect(await checkOf(client, thief.name)).toMatchObject({
    status: "failed",
    regressions: [{ after: { verdict: "pass", withoutExample: { leader: { name: thief.name } } } }],
  });
  expect(await currentOf(client, thief.name)).toBeUndefined();
  expect((await tenant.cli(["impact", thief.name])).stdout).toContain("without its example");
});

test("a run marks what only an example saves, and its baseline sees a rival", async ({
  tenant,
}) => {
  await createTaughtVictim(tenant.client);
  expect(await tenant.cli(["test", "--pin"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`"${JARGON}"\n    saved by its example, and otherwise missed`),
  });

  await tenant.client.createSkill(thief);

  expect(await tenant.cli(["test", "--json"])).toMatchObject({
    code: 1,
    json: { totals: { passed: 2, savedByExample: 2 }, changes: { regressions: [{}] } },
  });
});

test("a version that also fires is released, and its check shows where", async ({ tenant }) => {
  const { client } = tenant;
  for (const { message, ...skill } of household) {
    await client.createSkill(skill);
    await acceptAll(client, skill.name, [message]);
  }
  await client.setPolicy({ releaseGate: true });

  await client.createSkill(catchAll);

  expect(await checkOf(client, catchAll.name)).toMatchObject({
    status: "passed",
    alsoFires: [{ skill: catchAll.name, results: [{}, {}, {}], outOf: 4 }],
  });
  expect(await tenant.cli(["impact", catchAll.name])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Also fires.*steep oolong tea\?", meant for brew-tea.*warning/s),
  });

  const [{ id }] = (await client.listScenarios({ name })).scenarios;
  await client.removeScenario({ name, id });
  expect(await storedBy(inject("system"), tenant.name)).not.toContain(asks.tea);
});

test("a version's evals count from its release", async ({ tenant: { client } }) => {
  await gateBehind(client);

  await importTea(client, [wanted, { query: "brew green tea", should_trigger: true }]);

  await expect.poll(() => messagesOf(client), LONG_POLL).toEqual([asks.tea, "brew green tea"]);
  expect(await currentOf(client, name)).toBe(2);
});

test("a version that a hold keeps from serving helps no other to pass", async ({
  tenant: { client },
}) => {
  await gateBehind(client);
  await client.holdCurrent({ name });

  await client.reviseSkill({ name, triggers: oolong.triggers });
  await client.createSkill({ ...oolong, triggers: { phrases: ["steep oolong"] } });

  expect((await checkOf(client, oolong.name)).status).toBe("failed");
  expect((await checkOf(client, name)).status).toBe("passed");
});

test("`latest` shows a gated version to its author, and hands it to nobody", async ({ tenant }) => {
  const { client } = tenant;
  const ref = `${name}@latest`;
  await gateBehind(client, [{ variables: {}, expected: "Warm" }]);
  await client.reviseSkill({ name, content: "Boil it." });
  const cwd = folder();

  const installed = await tenant.cli(["install", ref, "--json"], { cwd });
  const served = [
    await client.exportSkill({ ref }),
    await client.loadSkill({ ref }),
    await client.render({ ref }),
    await client.readSkillResource({ ref, path: "SKILL.md" }),
    ...(await client.select({ message: "hello", explicit: [ref] })).selected,
    ...installed.json.skills,
  ];

  expect(served.map((one) => one.ref)).toEqual(Array(6).fill(`${name}@1`));
  expect(readFileSync(join(cwd, ".agents/skills", name, "SKILL.md"), "utf8")).toContain("Warm");
  expect(await client.exportArchive({ ref })).toEqual(await client.exportArchive({ ref: name }));
  expect((await client.getSkill({ ref })).version).toMatchObject({ number: 2, gated: true });
  expect((await client.exportSkill({ ref: `${name}@2` })).ref).toBe(`${name}@2`);
});

test("a skill that was never released cannot be installed as `latest`", async ({ tenant }) => {
  await gateBehind(tenant.client);
  await tenant.client.createSkill(oolong);

  expect(await tenant.cli(["install", `${oolong.name}@latest`], { cwd: folder() })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("steep-oolong@1 waits at the release gate"),
  });
});
