import { createClient } from "@skillplane/client";
import { expect } from "vitest";
import { asks, createSkills, tea } from "../support/skills.ts";
import { card, click, confirm, see, test } from "./testing/test.ts";

test("an admin makes a token, turns on the gate, and overrides it", async ({
  page,
  visit,
  tenant: { client, url },
}) => {
  await createSkills(client);
  const scenario = {
    kind: "selection",
    message: "kettle temperatures for oolong",
    shouldSelect: true,
  };
  await client.addScenarios({ name: tea.name, scenarios: [scenario] });
  await visit("/settings");

  await click(page, "New token");
  await page.getByLabel("Name").fill("shop");
  await page.getByLabel("Scope").selectOption("runtime");
  await confirm(page, "Create");
  const token = await page.getByText(/^skp_/).textContent();
  expect(await createClient({ url, token }).whoAmI()).toMatchObject({
    name: "shop",
    scope: "runtime",
  });

  await click(page, "Policy", "link");
  await page.getByRole("switch", { name: "Release gate" }).press("Space");
  await click(page, "Save");
  await see(page, "Saved the policy.");
  await client.reviseSkill({ name: tea.name, summary: "Make a hot drink." });

  await page.goto(`${url}/skills/brew-tea/versions`);
  await see(card(page, "Impact check of version 2"), "Breaks 1 scenario");
  await click(page, "Override");
  await page.getByLabel("Reason").fill("Oolong is discontinued.");
  await confirm(page, "Release");
  expect((await client.listLabels({ name: tea.name })).labels.current).toBe(2);
});

test("a new token's lifetime starts when the dialog is submitted", async ({
  page,
  visit,
  tenant: { url },
}) => {
  const HOUR_MS = 60 * 60_000;
  await visit("/settings");
  await click(page, "New token");
  await page.getByLabel("Name").fill("shop");
  await page.getByLabel("Expires").selectOption("In a day");

  const submittedAt = Date.now() + 3 * HOUR_MS;
  await page.clock.setFixedTime(submittedAt);
  await confirm(page, "Create");

  const token = await page.getByText(/^skp_/).textContent();
  const { expiresAt } = await createClient({ url, token }).whoAmI();
  expect(Date.parse(expiresAt)).toBe(submittedAt + 24 * HOUR_MS);
});

test("a skill is labelled and bound, and archiving it says who is affected", async ({
  page,
  visit,
  tenant: { client, clientFor },
}) => {
  await createSkills(client, [tea]);
  await visit("/agents");
  await click(page, "New agent");
  await page.getByLabel("Name").fill("butler");
  await confirm(page, "Save");
  await see(page, "This agent has no skills");

  await click(page, "Skills", "link");
  await click(page, tea.name, "link");
  await click(page, "Versions", "link");
  await click(page, "Label");
  await page.getByRole("textbox", { name: "Label" }).fill("production");
  await confirm(page, "Set label");
  await click(page, "Bindings", "link");
  await click(page, "Bind");
  await page.getByRole("dialog").getByLabel("Version").fill("production");
  await page.getByRole("dialog").getByLabel("Agent").first().fill("butler");
  await page.keyboard.press("Tab");
  await confirm(page, "Bind");
  await see(page, "brew-tea@production");
  const runtime = await clientFor("runtime");
  const { selected } = await runtime.select({ agent: "butler", message: asks.tea });
  expect(selected).toMatchObject([{ ref: "brew-tea@1" }]);

  await click(page, "Archive");
  await see(page.getByRole("dialog"), "butler@2");
  await confirm(page, "Archive");
  expect(await client.getSkill({ ref: tea.name })).toMatchObject({ status: "archived" });
});
