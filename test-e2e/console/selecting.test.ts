import { expect } from "vitest";
import { asks, createSkills, namesOf, tea } from "../support/skills.ts";
import { card, click, expectAccessible, see, test } from "./testing/test.ts";

test("the playground explains an answer, and saves a wrong one as a scenario", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client);
  await visit("/playground");

  await page.getByLabel("Message", { exact: true }).fill(asks.tea);

  await see(card(page, "Selected"), "brew-tea");
  await see(card(page, "Prompt"), tea.content);
  await see(card(page, "Budget"), "1 of 3 skills");
  await see(card(page, "Selected"), /\d+% confidence/);
  await see(card(page, "Selected"), /Scored by words/);
  expect(await page.locator("mark").allTextContents()).toEqual(
    expect.arrayContaining(["steep", "oolong", "tea"]),
  );
  await expectAccessible(page);

  await page.getByPlaceholder("Why not…?").fill("punct");
  await page.getByRole("option", { name: "fix-puncture" }).click();
  await click(page, "Save as a scenario: should select fix-puncture");
  await see(page, "Saved as a scenario");
  const { scenarios } = await client.listScenarios({ name: "fix-puncture" });
  expect(scenarios).toMatchObject([{ message: asks.tea, shouldSelect: true }]);

  expect((await client.listSelectionCounts()).counts).toEqual([]);

  await page.waitForURL(/#message=/);
  await page.reload();
  await see(card(page, "Selected"), "brew-tea");
});

test("the playground shows an unsure skill as offered, with the text that offers it", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client);
  await visit("/playground");
  await page.getByLabel("Message", { exact: true }).fill(asks.tea);
  await see(card(page, "Selected"), /^loaded$/);

  await page.getByLabel("Confidence needed to load, in percent").fill("100");

  await see(card(page, "Shortlist"), "brew-tea");
  await see(card(page, "Shortlist"), /^offered$/);
  await see(card(page, "Shortlist prompt"), tea.summary);
  await see(card(page, "Prompt"), "Nothing is added to the prompt");
  await expectAccessible(page);
});

test("a calibration is started, read and applied", async ({ page, visit, tenant }) => {
  const { client } = tenant;
  await createSkills(client);
  const missed = [
    "whisk matcha powder",
    "how to whisk matcha",
    "matcha powder clumps when I whisk",
    "whisk ceremonial matcha",
    "which matcha powder for a latte",
    "whisk a matcha latte",
    "sift ceremonial matcha powder",
    "store matcha powder",
  ];
  const scenarios = missed.map((message) => ({ kind: "selection", message, shouldSelect: true }));
  await client.addScenarios({ name: tea.name, scenarios });
  await visit("/skills/brew-tea/scenarios");
  await click(page, "Run scenarios");
  await see(card(page, "Runs"), "0 of 8");
  await click(page, "Pin as baseline");
  await see(card(page, "Runs"), /^baseline$/);

  await click(page, "Calibrate");
  await click(page, "Start job");

  await see(card(page, "Candidate for brew-tea").locator("ins"), "matcha");
  await see(card(page, "Seen scenarios"), "0 of 8 pass");
  await see(card(page, "Seen scenarios"), "8 of 8 pass");
  await expectAccessible(page);
  await click(page, "Apply");
  await click(page, "brew-tea@2", "link");
  const runtime = await tenant.clientFor("runtime");
  expect(namesOf(await runtime.select({ message: missed[0] }))).toEqual([tea.name]);

  await click(page, "Scenarios", "link");
  await click(page, "Run scenarios");
  await see(page, "0 regressions and 8 fixes against the baseline");
});

test("a session's toggles and selections are live", async ({ page, visit, tenant: { client } }) => {
  await createSkills(client);
  const session = "team/chat 1";
  await visit(`/sessions/${encodeURIComponent(session)}`);
  await see(page, /^live$/);
  const row = page.getByRole("listitem").filter({ hasText: "brew-tea" });

  await row.getByRole("switch").press("Space");
  await see(row, "enabled");
  await client.select({ session, message: asks.bike });

  await see(row, "loaded");
  await see(card(page, "Past selections"), "fix-puncture@1");
  await see(card(page, "Past selections"), /Scored by words/);
  await expectAccessible(page);

  await client.archiveSkill({ name: "fix-puncture" });
  await click(page, "Replay");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Message").fill(asks.bike);
  await dialog.getByRole("button", { name: "Replay" }).click();
  await see(dialog, "Nothing differs.");
  await dialog.getByLabel("Catalogue").selectOption("current");
  await dialog.getByRole("button", { name: "Replay" }).click();
  await see(dialog, /fix-puncture was loaded.*In the replay it is missed/);
});
