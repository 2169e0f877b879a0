import { createClient } from "@skillplane/client";
import { modelFolder } from "@skillplane/encoder/testing";
import { expect, onTestFinished, test } from "vitest";
import { bike, createSkills, tea } from "../support/skills.ts";
import { startEmbedded, startRealStack } from "../support/systems.ts";

const SLOW = { timeout: 240_000 };

test("the encoder groups messages that share no word", SLOW, async () => {
  const system = await startEmbedded({ SKILLPLANE_ENCODER: await modelFolder() });
  onTestFinished(system.stop);
  const client = createClient({ url: system.address.url, token: system.address.ownerToken });
  await createSkills(client);
  const holidays = [
    "how many vacation days do I have left?",
    "Wie viele Urlaubstage habe ich noch?",
  ];
  for (const message of [...holidays, "mon vélo a un pneu crevé"]) {
    await client.reportMessage({ message });
  }

  await expect
    .poll(() => client.listReportGroups(), { timeout: 120_000 })
    .toMatchObject({
      warnings: [],
      groups: [
        { skill: null, times: 2 },
        { skill: bike.name, guessed: true },
      ],
    });
});

test("loads go on while calibration is down, and an erasure is finished later", SLOW, async () => {
  const system = await startRealStack();
  onTestFinished(system.stop);
  const client = createClient({ url: system.address.url, token: system.address.ownerToken });
  await createSkills(client);
  await client.setSessionDefaults({ keepMessages: true });
  async function recover(session: string) {
    await client.select({ session, message: `${session} fancies a cuppa` });
    return client.loadSkill({ session, ref: tea.name });
  }
  await recover("ann");
  await expect.poll(async () => (await client.listReports()).reports).toHaveLength(1);

  // Frozen, so that a call to it hangs rather than fails.
  system.services.calibration.child.kill("SIGSTOP");
  const loaded = await recover("bob").finally(() =>
    system.services.calibration.child.kill("SIGCONT"),
  );
  expect(loaded.content).toContain(tea.content);
  await expect.poll(async () => (await client.listReports()).reports).toHaveLength(2);

  await system.services.calibration.stop();
  expect((await recover("cat")).content).toContain(tea.content);
  expect((await client.listSelectionCounts()).counts).toMatchObject([{ loads: 3, misses: 3 }]);
  await expect(client.setSessionDefaults({ keepMessages: false })).rejects.toMatchObject({
    status: 503,
  });

  await system.startService("calibration");
  expect((await client.listReports()).reports).toEqual([]);
});
