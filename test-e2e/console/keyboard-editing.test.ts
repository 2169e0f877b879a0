import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { see, test } from "./testing/test.ts";

const MAX_TABS = 80;

/** Presses Tab until the focus is on the control, and then types and presses what is given. */
async function use(control: Locator, key?: string, text = "") {
  const { keyboard } = control.page();
  await control.waitFor();
  for (let tabs = 0; !(await control.evaluate((node) => node.matches(":focus"))); tabs++) {
    expect(tabs, `Tab does not reach ${control}`).toBeLessThan(MAX_TABS);
    await keyboard.press("Tab");
  }
  await keyboard.insertText(text);
  if (key) await keyboard.press(key);
}

function keysOn(page: Page) {
  const named = (role: "button" | "link", name: string) =>
    page.getByRole(role, { name, exact: true, disabled: false }).last();
  return {
    press: (name: string) => use(named("button", name), "Enter"),
    follow: (name: string) => use(named("link", name), "Enter"),
    type: (label: RegExp, text: string, key?: string) =>
      use(page.getByLabel(label).and(page.locator("input, textarea")), key, text),
    toggle: (name: string) => use(page.getByRole("switch", { name }), "Space"),
  };
}

test("an author signs in, creates, resolves a conflict and binds, by keyboard", async ({
  page,
  tenant: { client, url, token },
}) => {
  const { press, follow, type } = keysOn(page);
  await client.setAgent({ agent: "butler" });
  await page.goto(`${url}/new-skill`);
  await type(/^Token/, token, "Enter");

  await type(/^Name/, "tea");
  await type(/^Summary/, "Brew tea.");
  await press("Next");
  await type(/^Instructions/, "Steep.");
  await follow("5. Review");
  await press("Create skill");
  await follow("Edit");
  await type(/^Owner/, "me");
  await client.reviseSkill({ name: "tea", owner: "ada", category: "drinks" });
  await press("Review and save");
  await use(page.getByRole("radio", { name: "Theirs" }), "ArrowRight");
  await press("Save");
  await see(page, "Saved tea@1.");
  await follow("Bindings");
  await press("Bind");
  await type(/^Agent$|^Agent \*/, "butler");
  await type(/^Version/, "^1", "Enter");

  await see(page, "Bound tea@^1.");
  expect(await client.getSkill({ ref: "tea" })).toMatchObject({ owner: "me", category: "drinks" });
});

test("an admin makes and revokes a token, and changes the settings, by keyboard", async ({
  page,
  visit,
  tenant: { client },
}) => {
  const { press, follow, type, toggle } = keysOn(page);
  await visit("/settings");

  await press("New token");
  await type(/^Teams/, "finance", "Enter");
  await type(/^Name/, "shop", "Enter");
  await see(page.getByRole("table"), "finance");
  await press("Revoke");
  await use(page.getByRole("dialog").getByRole("button", { name: "Revoke" }), "Enter");
  await see(page, "Revoked shop.");

  await follow("Policy");
  await use(page.getByLabel("Approvals"), "ArrowDown");
  await type(/^Denied permissions/, "network");
  await press("Save");
  await see(page, "No unsaved changes");
  expect(await client.getPolicy()).toMatchObject({ approvals: 1, denyPermissions: ["network"] });

  await follow("Privacy");
  await toggle("Keep messages");
  await page.getByRole("switch", { checked: true }).waitFor();
  expect((await client.getSessionDefaults()).keepMessages).toBe(true);
  await toggle("Keep messages");
  await press("Stop and erase");
  await see(page, "Erased the kept messages.");
  expect((await client.getSessionDefaults()).keepMessages).toBe(false);
});
