import { modelFolder } from "@skillplane/encoder/testing";
import { expect, onTestFinished, test } from "vitest";
import { checkOf, createVictim } from "../support/calibration.ts";
import { catchAll, household, treeOf } from "../support/catch-all.ts";
import { encodedTexts } from "../support/encoded-texts.ts";
import { folder } from "../support/files.ts";
import { run } from "../support/processes.ts";
import { tea } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";

const SLOW = { timeout: 240_000 };

async function serve(encoder: string) {
  const system = await startEmbedded({ SKILLPLANE_ENCODER: encoder });
  onTestFinished(system.stop);
  const tenant = await createTenant(system.address);
  const sync = (tree: string, ...flags: string[]) =>
    tenant.cli(["sync", tree, "--source", "team", "--json", ...flags]);
  return { system, client: tenant.client, sync };
}

test("a dry run scores by meaning as `test --base` does, and stores no vector", SLOW, async () => {
  const model = await modelFolder();
  const { system, client, sync } = await serve(model);
  const twin = { ...catchAll, summary: tea.summary, message: "help me with anything" };
  const [before, after] = [folder(treeOf(...household)), folder(treeOf(...household, twin))];
  await sync(before);
  await checkOf(client, tea.name);
  const encoded = await encodedTexts(system.address);

  const { impact } = (await sync(after, "--dry-run")).json;

  const env = { SKILLPLANE_ENCODER: model, XDG_CACHE_HOME: folder() };
  const local = await run(["test", "--dir", after, "--base", before, "--json"], { env });
  const { dir, results, ...sameForBoth } = local.json;
  expect(impact).toMatchObject(sameForBoth);
  expect(impact).toMatchObject({
    scorer: expect.stringMatching(/^hybrid/),
    changes: { alsoFires: [{ skill: twin.name }] },
  });
  // Only a text that is encoded as a skill's or a scenario's has its vector stored.
  const { skill, scenario } = await encodedTexts(system.address);
  expect({ skill, scenario }).toEqual({ skill: encoded.skill, scenario: encoded.scenario });
  expect(skill).toBeGreaterThan(0);
});

test(
  "without its encoder a server compares by words only while no verdict needs it",
  SLOW,
  async () => {
    const { client, sync } = await serve(folder());
    const tree = folder(treeOf(catchAll));

    expect(await sync(tree, "--dry-run")).toMatchObject({
      code: 0,
      json: { impact: { scorer: expect.stringMatching(/^words/) } },
    });

    await createVictim(client);
    expect(await sync(tree, "--dry-run", "--retry-for", "0")).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/cannot score by meaning.*--no-impact/),
    });
  },
);
