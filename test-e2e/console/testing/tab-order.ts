import type { Locator, Page } from "playwright-core";

const MOST_TABS = 120;

/** Presses Tab until the element has the focus, and fails if the tab order never comes to it. */
export async function tabTo(target: Locator) {
  await target.waitFor();
  for (let presses = 0; presses < MOST_TABS; presses++) {
    if (await target.evaluate((element) => element.matches(":focus"))) return;
    await target.page().keyboard.press("Tab");
  }
  throw new Error(`Tab does not reach ${target}.`);
}

/** Tabs to a button or a link, and presses Enter. */
export async function activate(
  within: Pick<Page, "getByRole">,
  name: string,
  role: "button" | "link" = "button",
) {
  const target = within.getByRole(role, { name, exact: true, disabled: false }).last();
  await tabTo(target);
  await target.page().keyboard.press("Enter");
}
