import type { Client } from "@skillplane/client";
import type { Route } from "playwright-core";
import { expect } from "vitest";
import { asks, bike, bread, createSkills, tea } from "../support/skills.ts";
import { activate, submit, tabTo, typeInto } from "./testing/tab-order.ts";
import { card, click, expectAccessible, see, test } from "./testing/test.ts";

async function labelsOf(client: Client, name: string) {
  const { scenarios } = await client.listScenarios({ name });
  return Object.fromEntries(scenarios.map(({ message, shouldSelect }) => [message, shouldSelect]));
}

test("by keyboard, the playground never passes an old answer for the current one", async ({
  page,
  visit,
  tenant: { client, url },
}) => {
  await createSkills(client);
  const linkTo = (message: string) => `/playground#${new URLSearchParams({ message })}`;
  await visit(linkTo(asks.tea));
  await see(card(page, "Selected"), /Matched by .*words in its summary/);

  await page.goto(url + linkTo(asks.bike));
  await see(card(page, "Selected"), bike.name);

  const held: Route[] = [];
  await page.route("**/select", (route) => held.push(route));
  await typeInto(page.getByLabel("Message", { exact: true }), asks.bread);
  await see(page, "This is the earlier answer");
  const thumb = (name: string) => page.getByRole("button", { name: `should not select ${name}` });
  expect(await thumb(bike.name).isDisabled()).toBe(true);
  await expect.poll(() => held.length).toBeGreaterThan(0);
  await page.unroute("**/select");

  await see(card(page, "Selected"), bread.name);
  await activate(page, `Save as a scenario: should not select ${bread.name}`);
  await tabTo(page.getByRole("radio", { name: "No skill" }));
  await page.keyboard.press("ArrowUp");
  await expectAccessible(page);
  const picker = page.getByRole("combobox", { name: "The right skill" });
  await typeInto(picker, "Brew Tea");
  await page.keyboard.press("Enter");
  await expect.poll(() => picker.inputValue()).toBe(tea.name);
  await page.keyboard.press("Enter");

  await see(page, "should not select bake-sourdough, and should select brew-tea");
  expect(await labelsOf(client, bread.name)).toEqual({ [asks.bread]: false });
  expect(await labelsOf(client, tea.name)).toEqual({ [asks.bread]: true });
});

test("by keyboard, a thumb up saves a missed skill as the right one", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client);
  await visit(`/playground#${new URLSearchParams({ message: asks.tea })}`);
  await see(card(page, "Selected"), tea.name);

  await typeInto(page.getByPlaceholder("Why not…?"), bike.name);
  await page.getByRole("option", { name: bike.name }).waitFor();
  await page.keyboard.press("Enter");
  await activate(page, `Save as a scenario: should select ${bike.name}`);

  await see(page, "Saved as a scenario");
  expect(await labelsOf(client, bike.name)).toEqual({ [asks.tea]: true });
});

test("a name that is typed and not chosen never stands for the earlier choice", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client);
  await client.addScenarios({
    name: tea.name,
    scenarios: [{ kind: "selection", message: asks.tea, shouldSelect: true }],
  });
  await visit(`/skills/${bike.name}`);
  await click(page, "Calibrate");
  const picker = page.getByRole("combobox", { name: "Skill", exact: true });

  await picker.fill("zzz");
  await picker.press("Enter");
  await see(page, "No skill matches");
  await click(page, "Start job");
  await picker.fill(tea.name);
  await page.getByRole("option", { name: tea.name }).click();
  await picker.press("Enter");

  await page.waitForURL(/calibration\/./);
  expect((await client.listJobs()).jobs).toMatchObject([{ skill: tea.name }]);
});

test("by keyboard, scenarios are added and run, name the winner, and are removed after asking", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client);
  await visit("/skills/brew-tea");
  await activate(page, "Scenarios", "link");
  const list = card(page, "Scenarios");

  await typeInto(list.getByLabel("Message"), asks.bike);
  await page.keyboard.press("Enter");
  await see(list, asks.bike);
  await typeInto(list.getByLabel("Message"), asks.tea);
  await tabTo(list.getByLabel("Expectation"));
  await page.keyboard.press("ArrowDown");
  await activate(list, "Add");
  await see(list, asks.tea);
  await activate(page, "Run scenarios");

  await see(card(page, "Results"), "should select, but was missed: fix-puncture won");
  await see(card(page, "Results"), "should not select, but was loaded");

  const row = list.getByRole("listitem").filter({ hasText: asks.bike });
  await activate(row, "Remove scenario");
  await see(page.getByRole("dialog"), asks.bike);
  expect(await labelsOf(client, tea.name)).toHaveProperty([asks.bike]);
  await submit(page, "Remove");
  expect(await labelsOf(client, tea.name)).toEqual({ [asks.tea]: false });
});

test("by keyboard, an overlap shows what the two fight over, and leads to each remedy", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client, [tea, bike, bread, { ...tea, name: "steep-tea" }]);
  const scenario = { kind: "selection", message: asks.tea, shouldSelect: true };
  await client.addScenarios({ name: tea.name, scenarios: [scenario] });
  const report = await client.reportMessage({ name: tea.name, message: "steep green tea for Ann" });
  await client.acceptReport({ id: report.id });
  await visit("/overlaps");

  const pair = card(page, "Need action").getByRole("group", { name: "brew-tea and steep-tea" });
  await see(pair, asks.tea);
  await see(pair, /A scenario of brew-tea\. It loads (both|only steep-tea)/);
  const reported = pair.locator(".contested-message").filter({ hasText: "for Ann" });
  await see(reported, "An accepted report of brew-tea");
  expect(await reported.getByRole("button").count()).toBe(0);
  await expectAccessible(page);

  await activate(pair.locator(".contested-message").filter({ hasText: asks.tea }), "both");
  await pair.getByText(asks.tea).waitFor({ state: "detached" });
  await tabTo(pair.getByRole("button", { name: tea.name }).first());
  await page.keyboard.press("Enter");
  await see(page, "should select brew-tea, and should not select steep-tea");
  expect(Object.values(await labelsOf(client, "steep-tea")).sort()).toEqual([false, true]);

  const remedies = pair.getByRole("group", { name: "Remedies for steep-tea" });
  await activate(remedies, "Reword", "link");
  await page.waitForURL(/skills\/steep-tea\/edit/);
  await activate(page, "Overlaps", "link");
  await activate(remedies, "Archive");
  await submit(page, "Archive");
  await see(page, "No skills compete");
});

test("the inbox is worked through in bulk, by keyboard alone", async ({
  page,
  errors,
  visit,
  tenant: { client, member },
}) => {
  await createSkills(client);
  await client.createSkill({ name: "pay-bills", summary: "Pay invoices.", content: "Pay." });
  await client.assignTeam({ name: "pay-bills", team: "finance" });
  // The most reported group comes first.
  const reports = [
    { name: tea.name, message: "whisk matcha powder", times: 5 },
    { name: tea.name, message: "whisk matcha powder for Ann", times: 4 },
    { name: bike.name, message: "pump up a wheel", times: 6 },
    { name: "pay-bills", message: "settle the electricity", times: 4 },
    { message: "knead pizza", times: 3 },
    { message: "zzz qqq", times: 1 },
  ];
  for (const { times, ...report } of reports) {
    for (let time = 0; time < times; time++) await client.reportMessage(report);
  }
  await visit("/inbox", (await member("ann", ["kitchen"])).token);
  const groups = card(page, "Groups");
  const type = (keys: string) => page.keyboard.type(keys);
  await see(groups, "5 groups");
  await expectAccessible(page);

  await type("o");
  await groups.getByRole("checkbox", { name: reports[1].message, exact: true }).press("Space");
  await type("xjxjxa");
  await see(page, "Accepted 2 messages. The server refused 1 group.");
  await see(groups.getByRole("alert"), "finance");
  expect(errors.splice(0)).toEqual([expect.stringContaining("403")]);
  expect(await labelsOf(client, tea.name)).toEqual({ "whisk matcha powder": true });
  expect(await labelsOf(client, bike.name)).toEqual({ "pump up a wheel": true });

  await see(groups, "1 of 4 groups");
  await type("xjjjk");
  await see(groups.locator("[aria-current=true]"), "knead pizza");
  await type("a");
  const picker = page.getByRole("combobox", { name: "Skill", exact: true });
  await expect.poll(() => picker.evaluate((input) => input.matches(":focus"))).toBe(true);
  await type("proofing a loaf");
  await page.getByRole("option", { name: bread.name }).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect.poll(() => picker.inputValue()).toBe(bread.name);
  await page.keyboard.press("Enter");
  await see(groups, /^3 groups$/);
  expect(await labelsOf(client, bread.name)).toEqual({ "knead pizza": true });

  await type("d");
  await see(page.getByRole("dialog"), "Dismiss 1 message?");
  await type("d");
  await see(groups, /^2 groups$/);
  const waiting = (await client.listReports()).reports.map(({ message }) => message);
  expect(waiting.sort()).toEqual(["settle the electricity", "whisk matcha powder for Ann"]);

  await see(page, "No new reports");
  const before = await groups.boundingBox();
  await client.reportMessage({ name: bike.name, message: "true a buckled rim" });
  await see(page, /^1 new report$/);
  expect(await groups.boundingBox()).toEqual(before);
  await type("n");
  await see(groups, "true a buckled rim");
  await see(page, "No new reports");
});
