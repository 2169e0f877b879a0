import axe from "axe-core";
import type { Browser, Page } from "playwright-core";
import { expect } from "vitest";
import { test as base } from "../../support/test.ts";
import { launchChromium } from "./chromium.ts";

interface Fixtures {
  browser: Browser;
  /** What the browser logged as an error. A test takes out those that it causes on purpose. */
  errors: string[];
  /**
   * HTTP statuses that the page may get any number of times. They are taken out of `errors` after
   * the page has closed, since a delayed read can be refused later than a test's last line.
   */
  allowedStatuses: Set<number>;
  page: Page;
  /** Opens a view, signed in as the tenant's admin or with the token given. */
  visit: (path: string, token?: string) => Promise<void>;
}

const LAST_CHANGE = "**/api/v1/last-change";

/**
 * Leaves the console's poll for changes unanswered, as if a test ran between two polls. Otherwise a
 * test that stages a stale write, or counts refusals, would race with it.
 */
export const holdChanges = (page: Page) => page.route(LAST_CHANGE, () => {});

/** Lets the page hear of changes, as a user's does. Call it before the first visit. */
export const followChanges = (page: Page) => page.unroute(LAST_CHANGE);

const statusIn = (error: string) => Number(error.match(/responded with a status of (\d+)/)?.[1]);

export const test = base.extend<Fixtures>({
  browser: [
    // biome-ignore lint/correctness/noEmptyPattern: vitest reads a fixture's needs from this pattern
    async ({}, use) => {
      const browser = await launchChromium();
      await use(browser);
      await browser.close();
    },
    { scope: "file" },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: as above
  allowedStatuses: ({}, use) => use(new Set()),
  errors: async ({ allowedStatuses }, use) => {
    const errors: string[] = [];
    await use(errors);
    expect(errors.filter((error) => !allowedStatuses.has(statusIn(error)))).toEqual([]);
  },
  page: async ({ browser, errors }, use) => {
    const page = await browser.newPage({ reducedMotion: "reduce", locale: "en-GB" });
    page.on("console", (message) => {
      if (message.type() === "error") errors.push(`${message.text()} ${message.location().url}`);
    });
    page.on("pageerror", (error) => errors.push(error.message));
    // A library may catch what the policy refuses, and then nothing else would tell.
    await page.addInitScript(`addEventListener("securitypolicyviolation",
      (event) => console.error("Refused by the policy:", event.blockedURI))`);
    await holdChanges(page);
    await use(page);
    await page.close();
  },
  visit: ({ page, tenant }, use) =>
    use(async (path, token = tenant.token) => {
      await page.goto(tenant.url + path);
      await page.getByLabel("Token").fill(token);
      await page.keyboard.press("Enter");
      await page.getByRole("navigation", { name: "Sections" }).waitFor();
    }),
});

export const click = (page: Page, name: string, role: "button" | "link" | "radio" = "button") =>
  page.getByRole(role, { name, exact: true }).last().click();

/** Submits the open dialog, and waits for it to close. */
export async function confirm(page: Page, name: string) {
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name, exact: true }).click();
  await dialog.waitFor({ state: "detached" });
}

export const see = (within: Pick<Page, "getByText">, text: string | RegExp) =>
  within.getByText(text).filter({ visible: true }).first().waitFor();

export const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

/** Waits for the view to load, and fails on any serious or critical finding of axe. */
export async function expectAccessible(page: Page) {
  await expect.poll(() => page.getByLabel("Loading").count(), { timeout: 30_000 }).toBe(0);
  if (await page.evaluate("typeof axe === 'undefined'")) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    'axe.run({ resultTypes: ["violations"] })',
  );
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => ({ id, html, failureSummary })),
    );
  expect.soft(serious, page.url()).toEqual([]);
}
