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

/** Tabs to a field, and types over what it holds. */
export async function typeInto(field: Locator, text: string) {
  await tabTo(field);
  await field.page().keyboard.press("ControlOrMeta+a");
  await field.page().keyboard.type(text);
}

/** Submits the open dialog, and waits for it to close. */
export async function submit(page: Page, name: string) {
  const dialog = page.getByRole("dialog");
  await activate(dialog, name);
  await dialog.waitFor({ state: "detached" });
}
