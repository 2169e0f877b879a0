import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect } from "vitest";
import { matcha, should } from "../support/calibration.ts";
import { folder, skillMd } from "../support/files.ts";
import { createSkills, tea } from "../support/skills.ts";
import { activate, tabTo } from "./testing/tab-order.ts";
import { card, expectAccessible, see, test } from "./testing/test.ts";

test("by keyboard, an import under Rename writes the names that its preview showed", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client, [tea]);
  const zip = join(folder(), "teas.zip");
  const files = {
    "a/brew-tea/SKILL.md": strToU8(skillMd("brew-tea", "Brew iced tea.")),
    "b/brew-tea/SKILL.md": strToU8(skillMd("brew-tea", "Brew chai.")),
    "c/brew-tea-2/SKILL.md": strToU8(skillMd("brew-tea-2", "Brew mate.")),
  };
  writeFileSync(zip, zipSync(files));
  await visit("/skills");

  await activate(page, "Import");
  await page.getByRole("menuitem", { name: "A ZIP" }).waitFor();
  const chooser = page.waitForEvent("filechooser");
  await tabTo(page.getByRole("menuitem", { name: "A ZIP" }));
  await page.keyboard.press("Enter");
  await (await chooser).setFiles(zip);
  const dialog = page.getByRole("dialog");
  await tabTo(dialog.getByRole("radio", { name: "Reject" }));
  await page.keyboard.press("ArrowDown");
  await see(dialog, "Import 3 skills");
  const previewed = await dialog.getByText(/^brew-tea[-\d]*$/).allTextContents();
  await activate(dialog, "Import 3 skills");

  await see(page, "Imported 3 skills.");
  const written = await Promise.all(previewed.map((ref) => client.getSkill({ ref })));
  expect(written.map(({ summary }) => summary)).toEqual([
    "Brew iced tea.",
    "Brew chai.",
    "Brew mate.",
  ]);
});

test("by keyboard, Calibrate starts a job for the skill that was typed, and not for all", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client);
  await client.addScenarios({ name: tea.name, scenarios: should(matcha) });
  await visit("/calibration");

  await activate(page, "Calibrate");
  const dialog = page.getByRole("dialog");
  await tabTo(dialog.getByPlaceholder("Type its name"));
  await page.keyboard.press("Enter");
  await page.keyboard.type(tea.name);
  await page.keyboard.press("Enter");
  await activate(dialog, "Start job");

  await see(card(page, "Requests that need no skill"), /Of \d+/);
  await see(card(page, "Messages for the skill's purpose"), /Of \d+/);
  await activate(page, "Apply");
  await see(page, "Applied by");
  expect((await client.listJobs()).jobs).toMatchObject([{ skill: tea.name }]);
});

test("by keyboard, a version is rolled back past, and then purged", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client, [tea]);
  await client.reviseSkill({ name: tea.name, content: "The safe's code is 1234." });
  await client.reviseSkill({ name: tea.name, content: "Use a tea bag." });
  await visit("/skills/brew-tea");
  await activate(page, "Versions", "link");
  const row = (number: number) => page.getByRole("row", { name: `Version ${number}` });

  await activate(row(1), "Roll back");
  await activate(page.getByRole("dialog"), "Roll back");
  await see(row(4), "rollback to 1");

  await activate(row(2), "Purge");
  await tabTo(page.getByLabel("Reason"));
  await page.keyboard.type("It held a code.");
  await page.keyboard.press("Enter");

  await see(card(page, "Purged brew-tea@2"), "Deleted 1 file.");
  await see(row(2), "It held a code.");
  await expectAccessible(page);
  await expect(client.getSkill({ ref: "brew-tea@2" })).rejects.toMatchObject({ code: "purged" });
});

test("purging a skill's only version takes its text off the screen", async ({
  page,
  visit,
  errors,
  tenant: { client },
}) => {
  await createSkills(client, [tea]);
  await visit("/skills/brew-tea/versions");

  await activate(page, "Purge");
  await see(page.getByRole("dialog"), "It is the current version.");
  await page.getByLabel("Reason").fill("It is not ours.");
  await page.keyboard.press("Enter");

  await see(card(page, "Purged brew-tea@1"), "No version is current now.");
  await page.getByRole("link", { name: "Content", exact: true }).waitFor({ state: "detached" });
  expect(errors.splice(0)).toEqual([expect.stringContaining("410")]);
});
