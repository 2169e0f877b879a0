import { createClient } from "@skillplane/client";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { createSkills, tea } from "../support/skills.ts";
import { signInWith } from "./testing/second-person.ts";
import { click, confirm, expectAccessible, followChanges, see, test } from "./testing/test.ts";

async function stay(page: Page) {
  await see(page, "Discard your changes?");
  await confirm(page, "Cancel");
}

test("Back, Sign out and another tab all ask before unsaved work is lost", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client, [tea]);
  await visit("/skills/brew-tea/edit");
  await page.getByLabel("Instructions").fill("First words.");
  await click(page, "Review and save");
  await confirm(page, "Save");
  await see(page.locator("ins"), "First words.");
  await click(page, "Edit", "link");
  await page.getByLabel("Instructions").fill("Second words.");

  await page.evaluate("history.back()");
  await stay(page);
  await click(page, "Sign out");
  await stay(page);
  expect(await page.getByLabel("Instructions").inputValue()).toBe("Second words.");

  await click(page, "Settings", "link");
  await confirm(page, "Discard");
  await click(page, "Policy", "link");
  await page.getByRole("switch", { name: "Text only" }).press("Space");
  await click(page, "Tokens", "link");
  await stay(page);
  await click(page, "Sign out");
  await confirm(page, "Discard");
  await see(page, "Sign in");
  expect(await page.getByText("unsaved changes").count()).toBe(0);
});

test("typed text outlasts Back, the removal of its dialog's row, and a purge", async ({
  page,
  visit,
  allowedStatuses,
  tenant: { client },
}) => {
  await createSkills(client, [tea]);
  await client.reviseSkill({ name: tea.name, content: "Use a tea bag." });
  await followChanges(page);
  await visit("/skills/brew-tea");
  await click(page, "Versions", "link");
  await page.getByRole("row", { name: "Version 1" }).getByRole("button", { name: "Purge" }).click();
  const reason = page.getByRole("dialog").getByLabel("Reason");
  await reason.fill("A long story.");
  const question = page.getByRole("dialog", { name: "Discard your changes?" });

  await page.evaluate("history.back()");
  await question.waitFor();
  await page.keyboard.press("Escape");
  await question.waitFor({ state: "detached" });
  allowedStatuses.add(410);
  await client.purgeVersion({ name: tea.name, version: 1, reason: "Sooner." });
  await see(page, "Your text is kept.");
  expect(await reason.inputValue()).toBe("A long story.");
  await page.evaluate("history.back()");
  await question.getByRole("button", { name: "Discard" }).click();
  await reason.waitFor({ state: "detached" });

  await click(page, "Edit", "link");
  await page.getByLabel("Instructions").fill("An hour of work.");
  await client.purgeVersion({ name: tea.name, version: 2, reason: "Not ours." });
  await see(page, "This version was purged. Copy");
  expect(await page.getByLabel("Instructions").inputValue()).toBe("An hour of work.");
  await click(page, "Home", "link");
  await stay(page);
});

test("an edit outlasts the end of its sign-in", async ({
  page,
  visit,
  allowedStatuses,
  tenant,
}) => {
  const { client, url, tokenFor } = tenant;
  await createSkills(client, [tea]);
  const { id, token } = await client.createToken({ scope: "operator" });
  await visit("/skills/brew-tea/edit", token);
  await page.getByLabel("Instructions").fill("An hour of work.");
  await click(page, "Review and save");
  await see(page, "No scenario of any skill changes");
  // Revoked any earlier, the editor's delayed preview could end the sign-in before the click.
  async function revokeFirst(route) {
    await client.revokeToken({ id });
    await expect.poll(() => createClient({ url, token }).whoAmI().catch(String)).toMatch("revoked");
    await route.continue();
  }
  await page.route("**/api/v1/skills/brew-tea", revokeFirst, { times: 1 });
  allowedStatuses.add(401);

  await click(page, "Save");

  await see(page, "Your unsaved changes are kept");
  expect(await page.getByText("An hour of work.").filter({ visible: true }).count()).toBe(0);
  await expectAccessible(page);
  await signInWith(page, await tokenFor("viewer"));
  await see(page, "which cannot save your changes");
  await signInWith(page, await tokenFor("operator"));
  await see(page.getByRole("dialog").locator("ins"), "An hour of work.");
  expect(await page.getByRole("alert").count()).toBe(0);
  await confirm(page, "Save");

  expect((await client.getSkill({ ref: tea.name })).content).toContain("An hour of work.");
});

test("a double click writes once, however soon the answer comes", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client, [tea]);
  await visit("/settings");
  await click(page, "New token");
  await page.getByLabel("Name").fill("shop");
  await page.getByLabel("Expires").selectOption("In a day");
  await page.getByRole("button", { name: "Create" }).dblclick();
  await see(page, /^skp_/);
  const { tokens } = await client.listTokens();
  expect(tokens.filter(({ name }) => name === "shop")).toHaveLength(1);

  await click(page, "Privacy", "link");
  const keep = page.getByRole("switch", { name: "Keep messages" });
  await keep.click();
  await expect.poll(() => keep.isChecked()).toBe(true);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expectAccessible(page);
  expect(await page.getByRole("dialog").count()).toBe(0);
});
