import type { Page } from "playwright-core";
import { expect } from "vitest";
import { bike, bread, createSkills, tea } from "../support/skills.ts";
import { test } from "./testing/second-person.ts";
import { card, click, confirm, expectAccessible, followChanges, see } from "./testing/test.ts";

const refusal = expect.stringContaining("412");
const steps = (boil: string, wait: string, pour: string) => `${boil}\n\n${wait}\n\n${pour}\n`;

async function add(page: Page, label: string, text: string) {
  await page.getByLabel(label).first().fill(text);
  await page.keyboard.press("Enter");
}

async function save(page: Page) {
  await click(page, "Review and save");
  await confirm(page, "Save");
}

test("two people's edits of a skill are both kept, even in a race", async ({
  page,
  visit,
  visitAsAda,
  errors,
  tenant: { client },
}) => {
  await client.createSkill({ ...tea, content: steps("Boil.", "Wait.", "Pour.") });
  await visit("/skills/brew-tea/edit");
  await page.getByLabel("Summary").fill("Brew any tea.");
  await page.getByLabel("Instructions").fill(steps("Boil water.", "Wait.", "Pour."));
  await click(page, "Review and save");
  await see(card(page, "What you change").locator("ins"), "Boil water.");

  const ada = await visitAsAda("/skills/brew-tea/edit");
  await ada.getByLabel("Description").fill("For the canteen.");
  await add(ada, "Tags", "drinks");
  await ada.getByLabel("Instructions").fill(steps("Boil.", "Wait.", "Pour slowly."));
  await save(ada);
  await confirm(page, "Save");

  expect(await client.getSkill({ ref: tea.name })).toMatchObject({
    summary: "Brew any tea.",
    description: "For the canteen.",
    tags: ["drinks"],
    content: steps("Boil water.", "Wait.", "Pour slowly."),
  });
  expect(errors.splice(0)).toEqual([refusal]);
});

test("a summary, saved while the page follows changes, keeps another's description and tag", async ({
  page,
  visit,
  visitAsAda,
  tenant: { client },
}) => {
  await createSkills(client, [tea]);
  await followChanges(page);
  await visit("/skills/brew-tea/edit");
  await page.getByLabel("Summary").fill("Brew any");

  const ada = await visitAsAda("/skills/brew-tea/edit");
  await ada.getByLabel("Description").fill("For the canteen.");
  await add(ada, "Tags", "drinks");
  await save(ada);
  await see(page, "Someone changed this skill's details");
  await page.keyboard.type(" tea.");
  await save(page);

  expect(await client.getSkill({ ref: tea.name })).toMatchObject({
    summary: "Brew any tea.",
    description: "For the canteen.",
    tags: ["drinks"],
  });
});

test("an open dialog keeps its text, and acts on what it was opened for", async ({
  page,
  visit,
  errors,
  tenant: { client, url },
}) => {
  await createSkills(client, [tea]);
  await client.setAgent({ agent: "butler" });
  const butler = async () => (await client.getAgent({ agent: "butler" })).skills;
  await followChanges(page);
  await visit("/skills/brew-tea/bindings");
  await click(page, "Bind");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Agent").first().fill("butler");
  await dialog.getByLabel("Version").fill("1");
  await page.keyboard.press("Escape");
  await see(page, "Discard your changes?");
  await page.keyboard.press("Escape");
  await page.getByText("Discard your changes?").waitFor({ state: "detached" });

  await client.setAgent({ agent: "butler", pinned: [tea.name] });
  await see(dialog, "This replaces");
  await click(page, "Bind");
  await expect.poll(() => errors).toEqual([refusal]);
  errors.pop();
  expect(await butler()).toMatchObject([{ pinned: true }]);
  await confirm(page, "Bind");
  expect(await butler()).toMatchObject([{ reference: "brew-tea@1", pinned: false }]);

  await client.setPolicy({ approvals: 1 });
  await client.reviseSkill({ name: tea.name, content: "Reviewed." });
  await page.goto(`${url}/skills/brew-tea/versions`);
  await click(page, "Override");
  await page.getByLabel("Reason").fill("Urgent.");
  await client.reviseSkill({ name: tea.name, content: "Never seen." });
  await see(page, "Impact check of version 3");
  await confirm(page, "Release");
  expect((await client.getSkill({ ref: tea.name })).content).toContain("Reviewed.");
});

test("only what both changed is a conflict, and its result can be edited", async ({
  page,
  visit,
  visitAsAda,
  tenant: { client },
}) => {
  await client.createSkill({ ...tea, content: steps("Boil.", "Wait.", "Pour.") });
  await followChanges(page);
  await visit("/skills/brew-tea/edit");
  await page.getByLabel("Owner").fill("me");
  await page.getByLabel("Instructions").fill(steps("Boil water.", "Rest.", "Pour."));
  await page.getByLabel("Glossary").click();
  const scrolled = await page.evaluate("scrollY");
  const ada = await visitAsAda("/skills/brew-tea/edit");
  await ada.getByLabel("Owner").fill("ada");
  await ada.getByLabel("Instructions").fill(steps("Boil.", "Stir.", "Pour slowly."));
  await save(ada);
  await see(page, "ada saved version 2 while you were editing");
  expect(await page.evaluate("scrollY")).toBe(scrolled);

  await click(page, "Review and save");
  const conflict = (name: string) => page.getByRole("radiogroup", { name: `Conflict in ${name}` });
  await conflict("Owner").getByLabel("Theirs").check();
  expect(await page.getByRole("radiogroup", { name: "Conflict" }).count()).toBe(2);
  expect(await conflict("Instructions").locator("pre").allTextContents()).toEqual([
    "Stir.",
    "Rest.",
  ]);
  expect(await page.getByRole("button", { name: "Save", exact: true }).isDisabled()).toBe(true);
  await expectAccessible(page);
  await conflict("Instructions").getByLabel("Both").check();
  await confirm(page, "Edit the result");

  const content = steps("Boil water.", "Stir.\nRest.", "Pour slowly.");
  expect(await page.getByLabel("Instructions").inputValue()).toBe(content);
  await save(page);
  expect(await client.getSkill({ ref: tea.name })).toMatchObject({ owner: "ada", content });
});

test("one's own save is never shown as someone else's", async ({ page, visit, tenant }) => {
  await createSkills(tenant.client, [tea]);
  await followChanges(page);
  await visit("/skills/brew-tea/edit");
  await page.getByLabel("Instructions").fill("My words.");
  let othersEdits: number;
  // The answer is held until the page has read the new version.
  await page.route("**/api/v1/skills/brew-tea", async (route) => {
    const response = await route.fetch();
    await see(page, "1.0.0+2");
    othersEdits = await page.getByText("while you were editing").count();
    await route.fulfill({ response });
  });

  await save(page);

  expect(othersEdits).toBe(0);
});

test("two admins' denials add up, and an earlier save is not sent again", async ({
  page,
  visit,
  visitAsAda,
  errors,
  tenant: { client },
}) => {
  const denied = () => expect.poll(async () => (await client.getPolicy()).denyTools);
  await visit("/settings/policy");
  await add(page, "Denied tools", "curl,wget Bash(rm a, b)");
  await click(page, "Save");
  await denied().toEqual(["curl", "wget", "Bash(rm a, b)"]);
  await see(page, "No unsaved changes");

  const ada = await visitAsAda("/settings/policy");
  await ada.getByLabel("Denied tools").first().press("Backspace");
  await add(ada, "Denied tools", "ssh");
  await click(ada, "Save");
  await denied().toEqual(["curl", "wget", "ssh"]);
  await add(page, "Denied tools", "nc");
  await click(page, "Save");

  await denied().toEqual(["curl", "wget", "ssh", "nc"]);
  expect(errors.splice(0)).toEqual([refusal]);
});

test("saving an agent drops no binding, and a new agent replaces none", async ({
  page,
  visit,
  errors,
  tenant: { client },
}) => {
  await createSkills(client);
  await client.setAgent({ agent: "butler" });
  await client.setAgent({ agent: "butler", pinned: [tea.name] });
  await visit("/agents/butler@1");
  await click(page, "Edit");
  await add(page, "Bindings", bread.name);
  await client.bindSkill({ ref: bike.name, to: { kind: "agent", agent: "butler" } });
  await confirm(page, "Save");

  await click(page, "Agents", "link");
  await click(page, "New agent");
  await page.getByLabel("Name").fill("Butler");
  await click(page, "Save");
  await see(page, 'There already is an agent named "butler"');

  expect((await client.getAgent({ agent: "butler" })).skills).toMatchObject([
    { name: bread.name },
    { name: tea.name, pinned: true },
    { name: bike.name },
  ]);
  expect(errors.splice(0)).toEqual([refusal, refusal]);
});
