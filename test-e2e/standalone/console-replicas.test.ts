import { createClient } from "@skillplane/client";
import { onTestFinished, test } from "vitest";
import { launchChromium } from "../console/testing/chromium.ts";
import { card, see } from "../console/testing/test.ts";
import { asks, bike, bread, createSkills, tea } from "../support/skills.ts";
import { startRealStack } from "../support/systems.ts";
import { createTenant } from "../support/tenant.ts";

const session = "shared";

test("a session's page follows what is done through another replica", async () => {
  const system = await startRealStack();
  onTestFinished(system.stop);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const second = await system.startProcess("selection,gateway");
  const { client, token, url } = await createTenant(system.address);
  await createSkills(client);

  async function open(gateway: string) {
    const page = await browser.newPage();
    await page.goto(`${gateway}/sessions/${session}`);
    await page.getByLabel("Token").fill(token);
    await page.keyboard.press("Enter");
    await see(page, /^live$/);
    return { page, row: (name: string) => page.getByRole("listitem").filter({ hasText: name }) };
  }
  const ann = await open(url);
  const bob = await open(second.url);

  await ann.row(bread.name).getByRole("switch").press("Space");
  await see(bob.row(bread.name), /^enabled$/);

  await createClient({ url: second.url, token }).select({ session, message: asks.tea });
  await see(ann.row(bread.name), /^loaded$/);
  await see(card(ann.page, "Past selections"), `${tea.name}@1`);

  await client.updateSession({ session, pinned: [bike.name] });
  await client.archiveSkill({ name: bread.name });
  await see(bob.row(bike.name), /^pinned$/);
  await see(bob.row(bread.name), /^archived$/);
}, 180_000);
