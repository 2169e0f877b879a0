import { expect } from "vitest";
import { acceptAll, endOf } from "../support/calibration.ts";
import { createSkills, tea } from "../support/skills.ts";
import { click, expectAccessible, see, test } from "./testing/test.ts";

test("applying reported words asks first, and history names the token", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client);
  const hows = ["powder", "latte", "at home", "properly", "quickly", "without clumps"];
  await acceptAll(
    client,
    tea.name,
    hows.map((how) => `whisk matcha ${how}`),
  );
  const { id } = await endOf(client, await client.calibrate({ name: tea.name }));
  await visit(`/calibration/${id}`);

  await click(page, "Apply");

  await see(page.getByRole("dialog"), /keeps them for good/);
  await expectAccessible(page);
  expect((await client.getJob({ id })).status).toBe("proposed");
  await click(page, "Apply for good");
  await click(page, "brew-tea@2", "link");
  await click(page, "History", "link");
  await see(page, (await client.whoAmI()).id);
});
