import { modelFolder } from "@skillplane/encoder/testing";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../console/testing/chromium.ts";
import { card, click, see } from "../console/testing/test.ts";
import { asks, bike, bread, createSkills, tea } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";

test("the console shows the part that meaning played", async () => {
  const system = await startEmbedded({ SKILLPLANE_ENCODER: await modelFolder() });
  onTestFinished(system.stop);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { client, token, url } = await createTenant(system.address);
  await createSkills(client, [tea, bike, bread, { ...bread, name: "bake-loaf" }]);
  await expect
    .poll(async () => (await client.select({ message: asks.tea })).scorer, { timeout: 60_000 })
    .toMatch(/^hybrid/);

  const page = await browser.newPage();
  await page.goto(`${url}/playground#${new URLSearchParams({ message: asks.tea })}`);
  await page.getByLabel("Token").fill(token);
  await page.keyboard.press("Enter");
  await see(card(page, "Selected"), /Matched by .*its meaning \(\d+%\)/);

  await page.getByLabel("Confidence needed to load, in percent").fill("100");
  await see(card(page, "Shortlist"), /Matched by .*its meaning \(\d+%\)/);

  await click(page, "Overlaps", "link");
  await see(card(page, "Need action"), "bake-loaf and bake-sourdough");
  await see(page, /Scored by hybrid/);
}, 180_000);
