import { should } from "../support/calibration.ts";
import { catchAll, household } from "../support/catch-all.ts";
import { asks } from "../support/skills.ts";
import { card, expectAccessible, see, test } from "./testing/test.ts";

test("a version that waits shows its reviewer where it also fires", async ({
  page,
  visit,
  tenant: { client },
}) => {
  for (const { message, ...skill } of household) {
    await client.createSkill(skill);
    await client.addScenarios({ name: skill.name, scenarios: should([message]) });
  }
  await client.setPolicy({ approvals: 1 });
  await client.createSkill(catchAll);

  await visit(`/skills/${catchAll.name}/versions`);

  const check = card(page, "Impact check of version 1");
  await see(check, "home-helper now also fires on 3 of 4 messages meant for other skills.");
  await see(check, asks.tea);
  await expectAccessible(page);
});
