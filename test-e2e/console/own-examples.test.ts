import { createTaughtVictim, thief } from "../support/calibration.ts";
import { bike } from "../support/skills.ts";
import { card, expectAccessible, see, test } from "./testing/test.ts";

test("a run shows what only an example saves, and what regressed without one", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createTaughtVictim(client);
  const { id } = await client.startRun({ ref: bike.name });
  await client.pinBaseline({ name: bike.name, run: id });
  await client.createSkill(thief);
  await client.startRun({ ref: bike.name });

  await visit(`/skills/${bike.name}/scenarios`);

  const results = card(page, "Results");
  await see(results, "saved by its example");
  await see(results, /without its example, .*first place lost to mountain-bike-trail-ride/);
  await expectAccessible(page);
});
