import { expect } from "vitest";
import { skillMd } from "../support/files.ts";
import { createSkills, tea } from "../support/skills.ts";
import { card, click, confirm, see, test } from "./testing/test.ts";

test("one word of an imported summary changes, and the rest of SKILL.md stays", async ({
  page,
  visit,
  tenant: { client },
}) => {
  const description = (verb: string) =>
    `${verb} a <table>. ${"Mind each cell. ".repeat(80)}The end.`;
  const upload = (verb: string) => ({
    files: [{ path: "SKILL.md", data: btoa(skillMd("tables", description(verb))) }],
  });
  await client.publishSkill(upload("Read"));
  await visit("/skills/tables/edit");

  const summary = page.getByLabel("Summary");
  await summary.fill((await summary.inputValue()).replace("Read", "Understand"));
  await click(page, "Review and save");
  await confirm(page, "Save");

  const { files } = await client.diffVersions({ name: "tables" });
  const added = files[0].hunks[0].lines.filter(({ kind }) => kind === "added");
  expect(added).toMatchObject([{ text: expect.stringContaining(description("Understand")) }]);
});

test("the wizard refuses a name at once, and shows no other skill's verdicts", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client, [tea]);
  await visit("/new-skill");
  await page.getByLabel("Summary").fill("Steep green tea.");

  for (const [name, problem] of [
    ["Brew Tea", 'Another skill already has the name "brew-tea"'],
    ["x".repeat(65), "at most 64 characters"],
    ["Claude helper", "are reserved"],
  ]) {
    await page.getByLabel("Name").fill(name);
    await see(card(page, "Identity"), problem);
    expect(await page.getByRole("button", { name: "Next" }).isDisabled()).toBe(true);
    expect(await page.getByLabel("Try a message").count()).toBe(0);
  }
});

test("Bind with no version follows current, and Unbind asks first", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client, [tea]);
  await client.setAgent({ agent: "butler", pinned: [tea.name] });
  await client.reviseSkill({ name: tea.name, content: "Use a bag." });
  const skills = async () => (await client.getAgent({ agent: "butler" })).skills;
  await visit("/skills/brew-tea/bindings");
  await see(page, "brew-tea@sha256");
  const overflow = (table: HTMLElement) => table.scrollWidth - table.clientWidth;
  expect(await card(page, "Bindings").locator(".data-table").evaluate(overflow)).toBe(0);

  await click(page, "Bind");
  await page.getByRole("dialog").getByLabel("Agent").first().fill("butler");
  await page.keyboard.press("Tab");
  await see(page, "This replaces");
  await confirm(page, "Bind");
  expect(await skills()).toMatchObject([{ resolved: "brew-tea@2", pinned: false }]);

  await see(card(page, "Bindings"), "brew-tea@current");
  await click(page, "Unbind");
  await see(page, "butler gets a new version without");
  expect(await skills()).toHaveLength(1);
  await confirm(page, "Unbind");
  expect(await skills()).toEqual([]);
});

test("the line being typed stays in sight, and a refusal speaks of the form", async ({
  page,
  visit,
  allowedStatuses,
  tenant: { client },
}) => {
  await createSkills(client, [tea]);
  await visit("/skills/brew-tea/edit");
  for (const label of ["Instructions", "Example messages"]) {
    await page.getByLabel(label).focus();
    await page.keyboard.press("Control+End");
    for (let line = 0; line < 20; line++) await page.keyboard.type("\nx");

    const { y, height } = await page.getByLabel(label).boundingBox();
    expect(y + height, label).toBeLessThan((await page.locator(".save-bar").boundingBox()).y);
  }

  allowedStatuses.add(400);
  await page.getByLabel("Glossary").fill("QBR");
  await click(page, "Review and save");
  await see(page.getByRole("dialog"), 'Glossary: the entry for "QBR" must not be empty.');
});
