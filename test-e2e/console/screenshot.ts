// Takes the README's picture of the playground, on a new server with the built-in skills.
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@skillplane/client";
import { modelFolder } from "@skillplane/encoder/testing";
import { startEmbedded } from "../support/systems.ts";
import { launchChromium, signInLinkOf } from "./testing/chromium.ts";

const MESSAGE = "My tests are failing. Debug them, then review the pull request.";

const [path] = process.argv.slice(2);
const browser = await launchChromium();
const system = await startEmbedded({
  SKILLPLANE_SEED: "true",
  SKILLPLANE_ENCODER: await modelFolder(),
});
try {
  const client = createClient({ url: system.address.url, token: system.address.ownerToken });
  while (!(await client.select({ message: MESSAGE })).scorer.startsWith("hybrid")) await sleep(200);
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    deviceScaleFactor: 1.5,
    locale: "en-GB",
  });
  await page.goto(signInLinkOf(system.server()));
  await page.getByRole("link", { name: "Playground" }).click();
  await page.getByRole("textbox", { name: "Message", exact: true }).fill(MESSAGE);
  await page.locator("mark").first().waitFor();
  await page.screenshot({ path, animations: "disabled" });
  console.log(`Wrote ${path}`);
} finally {
  await Promise.all([browser.close(), system.stop()]);
}
