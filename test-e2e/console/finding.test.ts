import type { Page } from "playwright-core";
import { expect } from "vitest";
import { skillMd } from "../support/files.ts";
import { asks, bike, createSkills, tea } from "../support/skills.ts";
import { activate, tabTo } from "./testing/tab-order.ts";
import { card, click, see, test } from "./testing/test.ts";

const listed = (page: Page) =>
  expect.poll(() => page.getByRole("listitem").getByRole("link").allTextContents(), {
    timeout: 30_000,
  });

const wireFiles = (files: Record<string, string>) =>
  Object.entries(files).map(([path, text]) => ({ path, data: btoa(text) }));

test("by keyboard, skills are found by team, by source, and among the archived", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client);
  await client.assignTeam({ name: bike.name, team: "garage" });
  await client.archiveSkill({ name: tea.name });
  const files = wireFiles({ "SKILL.md": skillMd("knots") });
  await client.syncSkills({ source: "handbook", skills: [{ path: "knots", files }] });
  await visit("/");
  await activate(page, "Skills", "link");

  await tabTo(page.getByLabel("Filter by team"));
  await page.keyboard.press("ArrowDown");
  await listed(page).toEqual([bike.name]);
  await see(page.getByRole("listitem"), "garage");
  await page.keyboard.press("ArrowUp");
  await tabTo(page.getByLabel("Filter by source"));
  await page.keyboard.press("ArrowDown");
  await listed(page).toEqual(["knots"]);
  await see(page.getByRole("listitem"), "handbook");

  await activate(page, "Skills", "link");
  await page.keyboard.press("/");
  await page.keyboard.type("oolong");
  await activate(page, "Look among the archived skills", "link");
  await activate(page, tea.name, "link");
  await see(page, "Restore");
});

test("a search starts at the top of its results", async ({ page, visit, tenant: { client } }) => {
  const skills = Array.from({ length: 60 }, (_, index) => ({
    files: wireFiles({ "SKILL.md": skillMd(`knot-${index + 10}`, "Ties a knot.") }),
  }));
  await client.importSkills({ skills });
  await visit("/skills");
  const list = page.locator(".virtual-list");
  await list.press("End");
  await see(list, "knot-69");

  await page.getByLabel("Search skills").fill("knot");

  await see(list, "knot-10");
  expect(await list.evaluate(({ scrollTop }) => scrollTop)).toBe(0);
});

test("a link to a bundled file opens it, in the version that is being read", async ({
  page,
  visit,
  tenant: { client },
}) => {
  const body = "See [the list](./references/all%20knots.md#reef), and [the rest](gone.md).";
  const upload = (text: string) => {
    const files = { "SKILL.md": skillMd("knots", "Ties knots.", "", body) };
    const skills = [{ files: wireFiles({ ...files, "references/all knots.md": text }) }];
    return client.importSkills({ skills, onConflict: "merge" });
  };
  await upload("Reef knot.");
  await upload("Bowline.");
  await visit("/skills/knots/content?version=1");

  await see(page, "the rest");
  expect(await page.getByRole("link", { name: "the rest" }).count()).toBe(0);
  await click(page, "the list", "link");

  await see(card(page, "references/all knots.md"), "Reef knot.");
});

test("a pinned digest leaves its row's button inside the card", async ({
  page,
  visit,
  tenant: { client },
}) => {
  const { version } = await client.createSkill(tea);
  await client.setAgent({ agent: "butler", bindings: [`${tea.name}@sha256:${version.digest}`] });
  await visit("/skills/brew-tea/bindings");

  const button = await page.getByRole("button", { name: "Unbind" }).boundingBox();
  const frame = await card(page, "Bindings").boundingBox();

  expect(button.x + button.width).toBeLessThanOrEqual(frame.x + frame.width);
});

test("overlaps and the inbox show teams and sources, and filter by them", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client, [tea, bike, { ...tea, name: "steep-tea" }]);
  await client.assignTeam({ name: "steep-tea", team: "kitchen" });
  const files = wireFiles({ "SKILL.md": skillMd("knots") });
  await client.syncSkills({ source: "handbook", skills: [{ path: "knots", files }] });
  await client.reportMessage({ name: "steep-tea", message: "whisk matcha" });
  await client.reportMessage({ name: "knots", message: "moor a boat" });
  await client.reportMessage({ message: "zzz qqq" });

  await visit("/overlaps?team=kitchen");
  await see(card(page, "Need action"), "kitchen");
  await page.getByLabel("Filter by source").selectOption("handbook");
  await see(page, "No pair matches");

  await click(page, "Inbox", "link");
  await see(card(page, "Groups"), "3 groups");
  await see(card(page, "Groups"), "kitchen");
  await page.getByLabel("Filter by source").press("ArrowDown");
  await see(card(page, "Groups"), /^1 group$/);
  await see(card(page, "Groups"), "handbook");
});

test("executions, jobs, pickers and other lists show teams and sources, at one request a list", async ({
  page,
  visit,
  tenant: { client, url },
}) => {
  await createSkills(client, [tea, bike]);
  await client.assignTeam({ name: tea.name, team: "kitchen" });
  const files = wireFiles({ "SKILL.md": skillMd("knots") });
  await client.syncSkills({ source: "handbook", skills: [{ path: "knots", files }] });
  const names = [tea.name, bike.name, "knots"];
  await client.setAgent({ agent: "butler", bindings: names });
  for (const name of names) {
    await client.startExecution({ ref: name, inputs: {} });
    await client.calibrate({ name });
  }
  const lookUps: string[] = [];
  page.on("request", (request) => {
    if (request.url().endsWith("/identify")) lookUps.push(request.url());
  });
  const rows = page.locator("tbody tr");

  await visit("/executions");
  await see(rows, "kitchen");
  await see(rows, "handbook");
  expect(lookUps).toHaveLength(1);
  await page.getByPlaceholder("Any skill").fill("source:handbook");
  await expect
    .poll(() => page.getByRole("listbox").getByRole("option").allTextContents())
    .toEqual(["knotsSource: handbook"]);
  await page.getByLabel("Filter by team").selectOption("kitchen");
  await expect.poll(() => rows.allTextContents()).toEqual([expect.stringContaining(tea.name)]);

  await page.goto(`${url}/calibration?source=handbook`);
  await see(rows, "handbook");
  expect(await rows.allTextContents()).toEqual([expect.stringContaining("knots")]);

  for (const path of ["/agents/butler", "/sessions/chat", `/playground#message=${asks.tea}`]) {
    await page.goto(url + path);
    await page.getByTitle("Team: kitchen").waitFor();
  }
});

test("a link in the editor's preview opens its file, and leaves the form alone", async ({
  page,
  visit,
  tenant: { client },
}) => {
  const files = wireFiles({ "SKILL.md": skillMd("knots"), "bowline.md": "Make a loop." });
  await client.publishSkill({ files });
  await visit("/skills/knots/edit");
  await page.getByLabel("Instructions").fill("Tie a [bowline](bowline.md).");
  await page.getByText("Preview", { exact: true }).click();

  const opened = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "bowline" }).press("Enter");

  await see(await opened, "Make a loop.");
  await see(page, "Unsaved changes to version 1");
});
