import { expect } from "vitest";
import { asks, bike, bread, createSkills, tea } from "../support/skills.ts";
import { activate, submit } from "./testing/tab-order.ts";
import { card, click, expectAccessible, see, test } from "./testing/test.ts";

const session = "chat-1";

test("a session shows each skill's true state, and what came of each turn", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client, [tea, bike, bread, { ...bread, name: "old-pin" }]);
  await client.createSkill({ ...bread, name: "banned" });
  await client.setAgent({ agent: "butler", bindings: [tea.name, bike.name, bread.name] });
  await client.updateSession({ session, pinned: ["fix-puncture@1", "old-pin"] });
  await client.updateSession({ session, disabled: ["banned"] });
  await client.enableSkill({ session, name: bread.name });
  for (const name of [bread.name, "old-pin"]) await client.archiveSkill({ name });
  const { selectionId } = await client.select({ session, agent: "butler", message: asks.tea });
  await client.execute(tea.name, {}, async () => "poured", { session, selectionId });
  await visit(`/sessions/${session}`);
  const row = (name: string) => page.getByRole("listitem").filter({ hasText: name });

  await see(row(bike.name), /^pinned$/);
  await see(row("banned"), /^disabled$/);
  await see(row(bread.name), /^archived$/);
  await see(row(tea.name), /^carried$/);
  const past = card(page, "Past selections");
  await see(past, "agent butler");
  await see(past, /"bake-sourdough" was left out/);
  await see(past, /Matched by .*words in its summary \(\d+%\)/);
  await see(past, (await client.listSelections({ session })).selections[0].traceId);
  await expectAccessible(page);

  await row(bike.name).getByRole("switch").press("Space");
  await expect.poll(async () => (await client.getSession({ session })).pinned).toEqual(["old-pin"]);

  await past.getByRole("button", { name: "Executions" }).press("Enter");
  await past.getByRole("link", { name: "Execution of brew-tea@1" }).press("Enter");
  const shownTrace = await card(page, "Record").locator("code").innerText();
  await click(page, "Executions", "link");
  await page.getByLabel("Find by trace id").fill(shownTrace);
  await page.waitForURL(/traceId=/);
  await see(page.getByRole("table"), "brew-tea@1");
});

test("by keyboard, sessions are listed by last use, searched and erased", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client);
  for (const id of ["b-Support", "c-sales", "a-support", "b-Support"]) {
    await client.select({ session: id, message: asks.tea });
  }
  await visit("/sessions");
  const listed = () => page.getByRole("table").getByRole("link").allTextContents();
  await expect.poll(listed).toEqual(["b-Support", "a-support", "c-sales"]);

  await page.keyboard.press("/");
  await page.keyboard.type("SUPP");
  await expect.poll(listed).toEqual(["b-Support", "a-support"]);

  await activate(page, "a-support", "link");
  await activate(page, "Erase");
  await submit(page, "Erase for good");
  await see(page, "Erased the session, 1 selection");
  await expect.poll(listed).toEqual(["b-Support", "c-sales"]);
});

test("quality compares any two versions, and names the periods", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await client.createSkill(tea);
  for (const content of ["Steep it.", "Pour it."]) {
    await client.reviseSkill({ name: tea.name, content });
  }
  for (const ref of ["brew-tea@1", "brew-tea@1", "brew-tea@2", "brew-tea@3"]) {
    const { executionId } = await client.startExecution({ ref, agent: "butler", inputs: {} });
    await client.finishExecution({ executionId });
  }
  await visit("/skills/brew-tea/quality");
  await see(page, "Is version 3 better than 2?");

  await page.getByLabel("Version to compare it with").selectOption("1");
  await page.getByLabel("Period").selectOption("7");

  const comparison = card(page, "Is version 3 better than 1?");
  await see(comparison, "100% (n = 2)");
  await see(comparison, /Version 1 ran on .*\d{4}\. Version 3 ran on .*\d{4}\./);
  await see(page, "Selections are for all time, and the rest for the last 7 days");
  await expectAccessible(page);
});
