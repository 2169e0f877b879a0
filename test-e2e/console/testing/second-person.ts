import type { Page } from "playwright-core";
import { test as base, holdChanges } from "./test.ts";

export async function signInWith(page: Page, token: string) {
  await page.getByLabel("Token", { exact: true }).fill(token);
  await page.keyboard.press("Enter");
}

/** `test`, with a second admin who works in a browser context of their own. */
export const test = base.extend<{ visitAsAda: (path: string) => Promise<Page> }>({
  visitAsAda: async ({ browser, tenant }, use) => {
    const context = await browser.newContext({ reducedMotion: "reduce" });
    const { token } = await tenant.client.createToken({ scope: "admin", name: "ada" });
    await use(async (path) => {
      const page = await context.newPage();
      await holdChanges(page);
      await page.goto(tenant.url + path);
      await signInWith(page, token);
      return page;
    });
    await context.close();
  },
});
