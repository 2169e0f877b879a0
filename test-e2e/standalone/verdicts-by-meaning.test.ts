import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { MODEL_FILES } from "@skillplane/encoder";
import { modelFolder } from "@skillplane/encoder/testing";
import { completionOf, startMockModel } from "@skillplane/test-servers";
import { expect, onTestFinished, test } from "vitest";
import {
  checkOf,
  createVictim,
  endOf,
  LONG_POLL,
  punctures,
  should,
  thief,
} from "../support/calibration.ts";
import { encodedTexts } from "../support/encoded-texts.ts";
import { folder, skillMd } from "../support/files.ts";
import { type Env, run } from "../support/processes.ts";
import { asks, bike, createSkills, tea } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";

const SLOW = { timeout: 240_000 };
const HOW_TO_FIX = /skillplane encoder pull.*SKILLPLANE_ENCODER=off/s;
const hybrid = expect.stringMatching(/^hybrid/);
const words = expect.stringMatching(/^words/);

async function serve(settings: Env) {
  const system = await startEmbedded(settings);
  onTestFinished(system.stop);
  return {
    system,
    tenant: await createTenant(system.address),
    async restart(changes: Env = {}) {
      await system.server().stop();
      Object.assign(system.env, changes);
      await system.restart();
    },
    encoded: () => encodedTexts(system.address),
  };
}

test(
  "without its encoder a server gives no verdict, and catches up once it has it",
  SLOW,
  async () => {
    const model = await modelFolder();
    const { system, tenant, restart } = await serve({});
    const { client } = tenant;
    await createVictim(client);
    await tenant.cli(["test", "--pin"]);
    await client.setPolicy({ releaseGate: true });
    await client.createSkill(thief);
    expect(await checkOf(client, thief.name)).toMatchObject({
      status: "failed",
      check: { scorer: words },
    });
    const matcha = ["powder", "latte", "at home", "properly", "quickly", "without clumps"];
    await client.addScenarios({
      name: tea.name,
      scenarios: should(matcha.map((end) => `whisk matcha ${end}`)),
    });
    const proposed = await endOf(client, await client.calibrate({ name: tea.name }));
    expect(proposed).toMatchObject({ status: "proposed", warnings: [], result: { scorer: words } });

    const empty = folder();
    await restart({ SKILLPLANE_ENCODER: empty });

    for (const command of [
      ["test"],
      ["expect", tea.name, "a cuppa"],
      ["calibrate", tea.name],
      ["impact", thief.name],
    ]) {
      const { code, stdout, stderr } = await tenant.cli(command);
      expect(code, command[0]).toBe(1);
      expect(stdout + stderr, command[0]).toMatch(HOW_TO_FIX);
      expect(stdout + stderr, command[0]).not.toContain(empty);
    }
    expect((await client.listScenarios({ name: tea.name })).scenarios).toHaveLength(matcha.length);
    expect(await client.getImpact({ ref: thief.name })).toMatchObject({
      status: "pending",
      check: null,
    });
    expect(await client.listOverlaps()).toMatchObject({
      scorer: words,
      warnings: [expect.stringMatching(HOW_TO_FIX)],
    });
    expect((await client.getJob({ id: proposed.id })).warnings).toEqual([
      expect.stringContaining("may not hold"),
    ]);

    const untested = (await createTenant(system.address)).client;
    const rendering = { kind: "render", variables: {}, expected: "teapot" } as const;
    await createSkills(untested, [tea]);
    await untested.addScenarios({ name: tea.name, scenarios: [rendering] });
    expect(await untested.startRun({ ref: tea.name })).toMatchObject({ passed: 1 });
    expect(await checkOf(untested, tea.name)).toMatchObject({ status: "passed" });

    for (const { name } of MODEL_FILES) symlinkSync(join(model, name), join(empty, name));

    expect(await checkOf(client, thief.name)).toMatchObject({
      status: "failed",
      check: { scorer: hybrid },
    });
    expect((await tenant.cli(["test", bike.name])).stdout).toMatch(/Scorer: hybrid.*Pin again/s);
    expect(await client.listOverlaps()).toMatchObject({ scorer: hybrid, warnings: [] });
    expect((await system.server().stop()).stderr).not.toContain("work failed");
  },
);

test(
  "skills and scenarios are encoded once, and what is only tried is never stored",
  SLOW,
  async () => {
    const { tenant, restart, encoded } = await serve({ SKILLPLANE_ENCODER: await modelFolder() });
    const { client } = tenant;
    async function tryThings() {
      const before = await encoded();
      await client.testSelection({ ref: tea.name, message: asks.tea });
      await client.previewDraft({ name: "knit", summary: "Knit socks.", messages: [asks.bread] });
      const after = await encoded();
      expect(after).toEqual({ ...before, message: expect.any(Number) });
      return after.message - before.message;
    }
    async function editAndCheck(content: string) {
      await client.reviseSkill({ name: tea.name, content });
      expect(await checkOf(client, tea.name)).toMatchObject({
        status: "passed",
        check: { scorer: hybrid },
      });
    }

    await createVictim(client);
    await client.setPolicy({ releaseGate: true });
    await client.createSkill(thief);
    await checkOf(client, thief.name);
    const first = await encoded();
    expect(first.scenario).toBeGreaterThanOrEqual(punctures.length);

    await editAndCheck("Steep.");
    await client.startRun({ ref: bike.name });
    expect(await encoded()).toEqual(first);
    const tried = await tryThings();
    expect(tried).toBeGreaterThanOrEqual(3);

    await restart();
    await editAndCheck("Steep well.");
    expect(await encoded()).toEqual({ message: 0, skill: 0, scenario: 0 });
    expect(await tryThings()).toBe(tried);
  },
);

test(
  "a job scores a model's drafts and rewrite, while another tenant's first encoding goes on",
  SLOW,
  async () => {
    const model = await startMockModel();
    onTestFinished(model.stop);
    const { system, tenant, encoded } = await serve({
      SKILLPLANE_ENCODER: await modelFolder(),
      SKILLPLANE_MODEL_URL: model.url,
      SKILLPLANE_MODEL: "mock",
    });
    const { client } = tenant;

    // Minutes of encoding, which the test does not wait for.
    const large = (await createTenant(system.address)).client;
    const many = Array.from({ length: 5000 }, (_, number) =>
      `${number}: ${asks.bread}. `.repeat(12),
    );
    await createSkills(large, [tea]);
    await large.addScenarios({ name: tea.name, scenarios: should(many, false) });
    await large.reviseSkill({ name: tea.name, content: "Steep." });
    large.previewDraft({ name: tea.name }).catch(() => "The server stops before it answers.");
    await expect.poll(async () => (await encoded()).scenario, LONG_POLL).toBeGreaterThan(0);

    await createVictim(client);
    await client.createSkill(thief);
    expect((await checkOf(client, thief.name)).check.scorer).toEqual(hybrid);
    expect(await client.previewDraft({ name: tea.name, messages: [asks.tea] })).toMatchObject({
      scorer: hybrid,
      messages: [{ outcome: "loaded" }],
    });

    const invoices = ["send", "void", "print", "correct", "file", "total"].map(
      (verb) => `${verb} my invoice`,
    );
    model.replies.push(
      completionOf({ shouldSelect: invoices, shouldNot: [asks.bike] }),
      completionOf({
        summary: "Send, void and print an invoice.",
        content: null,
        rationale: "Its words.",
      }),
    );
    const job = await endOf(client, await client.calibrate({ name: tea.name, optimiser: "model" }));
    expect(job.result).toMatchObject({ scorer: hybrid, optimiser: "model" });

    expect(await large.getImpact({ ref: tea.name })).toMatchObject({ status: "pending" });
  },
);

function repository() {
  const evals = JSON.stringify([{ query: asks.tea, should_trigger: true }]);
  return folder({
    "brew-tea/SKILL.md": skillMd(tea.name, tea.summary),
    "brew-tea/evals/triggers.json": evals,
    "fix-puncture/SKILL.md": skillMd(bike.name, bike.summary),
  });
}

test("a second local test encodes nothing", SLOW, async () => {
  const dir = repository();
  // The encoder is the only process that these commands start.
  const spy = `require("node:diagnostics_channel").subscribe("child_process", () => console.error("forked"));`;
  const preload = join(folder({ "spy.cjs": spy }), "spy.cjs");
  const env = {
    SKILLPLANE_ENCODER: await modelFolder(),
    XDG_CACHE_HOME: folder(),
    NODE_OPTIONS: `--require ${preload}`,
  };

  const first = await run(["test", "--dir", dir, "--json"], { env });
  const second = await run(["test", "--dir", dir, "--json"], { env });

  expect(first.json).toMatchObject({
    passed: true,
    scorer: hybrid,
    results: [{ outcome: "loaded" }],
  });
  expect(second.json).toEqual(first.json);
  expect([first, second].map(({ stderr }) => stderr.includes("forked"))).toEqual([true, false]);
});

test("local verdicts fail without the encoder, and overlaps come from words", async () => {
  const dir = repository();
  const env = { SKILLPLANE_ENCODER: undefined, XDG_CACHE_HOME: folder(), HF_HUB_OFFLINE: "1" };

  for (const command of [["test"], ["expect", tea.name, "a cuppa"], ["calibrate", tea.name]]) {
    expect(await run([...command, "--dir", dir], { env }), command[0]).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(HOW_TO_FIX),
    });
  }
  const rows = folder({
    skills: JSON.stringify({ name: tea.name, description: tea.summary }),
    queries: JSON.stringify({ id: 1, query: asks.tea, expected: [tea.name] }),
  });
  expect(
    await run(["eval", "--skills", "skills", "--queries", "queries"], { env, cwd: rows }),
  ).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(HOW_TO_FIX) });
  expect(await run(["overlaps", "--dir", dir, "--json"], { env })).toMatchObject({
    code: 0,
    json: { scorer: words },
    stderr: expect.stringMatching(HOW_TO_FIX),
  });
  expect((await run(["test", "--dir", dir, "--json"])).json).toMatchObject({
    scorer: words,
    results: { length: 1 },
  });
});
