import { expect, onTestFinished } from "vitest";
import { bike, createSkills, tea } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";
import { signInLinkOf } from "./testing/chromium.ts";
import { click, expectAccessible, see, test } from "./testing/test.ts";

test("the printed link signs in once, and never with the owner token", async ({ page, errors }) => {
  const system = await startEmbedded();
  onTestFinished(system.stop);
  const link = signInLinkOf(system.server());

  await page.goto(link);

  await see(page, "admin · default");
  expect(page.url()).not.toContain("sign-in");
  expect(link + (await page.evaluate("JSON.stringify(localStorage)"))).not.toContain(
    system.address.ownerToken,
  );

  await click(page, "Sign out");
  await page.goto(link);
  await see(page, "This link was already used");
  await expectAccessible(page);
  expect(errors.splice(0)).toEqual([expect.stringContaining("401")]);
});

test("pages come with a strict policy, and unknown paths of the API stay errors", async ({
  tenant: { url },
}) => {
  const headers = { accept: "text/html" };
  const view = await fetch(`${url}/skills/any/versions`, { headers });
  const policy = view.headers.get("content-security-policy");

  expect(view.status).toBe(200);
  expect(policy).toContain("default-src 'none'; script-src 'self'; style-src 'self';");
  expect(policy).not.toMatch(/unsafe|\*|https?:/);
  expect((await fetch(`${url}/api/v1/nothing`, { headers })).status).toBe(404);
  expect((await fetch(`${url}/assets/nothing.js`, { headers })).status).toBe(404);
  expect((await fetch(`${url}/nothing`)).status).toBe(404);
});

test("a viewer is offered no change, and is signed out when revoked", async ({
  page,
  visit,
  errors,
  tenant: { client },
}) => {
  await createSkills(client);
  const { id, token } = await client.createToken({ scope: "viewer" });
  await visit("/skills/brew-tea/scenarios", token);
  await see(page, "No scenarios yet");

  expect(await page.getByRole("main").getByRole("button").allTextContents()).toEqual(["Download"]);
  expect(await page.getByRole("link", { name: /^(Edit|Sessions)$/ }).count()).toBe(0);

  await client.revokeToken({ id });
  await click(page, "History", "link");
  await see(page, "The token was revoked");
  expect(errors.splice(0)).toEqual([expect.stringContaining("401")]);
});

test("the list is searched and filtered, and its address keeps the filter", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client, [{ ...tea, category: "kitchen" }, bike]);
  await client.bindSkill({ ref: bike.name, to: { kind: "standalone" } });
  await visit("/skills?category=kitchen");
  const listed = () =>
    expect.poll(() => page.getByRole("listitem").getByRole("link").allTextContents(), {
      timeout: 30_000,
    });
  await listed().toEqual([tea.name]);

  await page.getByLabel("Filter by category").selectOption("");
  await page.getByLabel("Filter by lifecycle").selectOption("Bound");
  await listed().toEqual([bike.name]);

  await page.getByLabel("Filter by lifecycle").selectOption("");
  await page.getByLabel("Search skills").fill("oolong");
  await listed().toEqual([tea.name]);
  expect(new URL(page.url()).search).toBe("?q=oolong");
});

test("the other views are accessible, and fit a narrow screen, in the dark", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client, [tea, { ...tea, name: "steep-tea" }]);
  await client.setAgent({ agent: "butler", bindings: [tea.name] });
  await client.execute(tea.name, {}, async () => "poured");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 800 });
  await visit("/skills");

  const links = [
    "brew-tea",
    "Content",
    "Files",
    "Contract",
    "Render",
    "Bindings",
    "Quality",
    "History",
    "Calibration",
    "Overlaps",
    "Sessions",
    "Agents",
    "butler",
    "Executions",
    "Settings",
    "Policy",
  ];
  for (const link of links) {
    await click(page, link, "link");
    await expectAccessible(page);
    expect.soft(await page.getByRole("alert").count(), link).toBe(0);
    expect.soft(await page.evaluate("document.documentElement.scrollWidth"), link).toBe(390);
  }
});
