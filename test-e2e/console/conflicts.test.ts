import { expect } from "vitest";
import { createSkills, tea } from "../support/skills.ts";
import { card, click, see, test } from "./testing/test.ts";

const refusal = expect.stringContaining("412");

test("the editor shows a change to details that it would have undone", async ({
  page,
  visit,
  errors,
  tenant: { client },
}) => {
  await createSkills(client, [tea]);
  await visit("/skills/brew-tea/edit");
  await page.getByLabel("Owner").fill("me");
  await client.reviseSkill({ name: tea.name, owner: "kim" });

  await click(page, "Review and save");
  await click(page, "Save");

  await see(card(page, "The other edit"), "New owner: kim");
  expect(errors.splice(0)).toEqual([refusal]);
  expect((await client.getSkill({ ref: tea.name })).owner).toBe("kim");
});

test("the forms of an agent and of the policy undo nobody's edit", async ({
  page,
  visit,
  errors,
  tenant: { client, url },
}) => {
  await createSkills(client, [tea]);
  await client.setAgent({ agent: "butler" });
  await visit("/agents/butler");
  await click(page, "Edit");
  await page.getByLabel("Description").fill("Mine.");
  await client.setAgent({ agent: "butler", bindings: [tea.name] });
  await click(page, "Save");
  await see(page.getByRole("dialog"), "Someone has changed");
  expect((await client.getAgent({ agent: "butler" })).ref).toBe("butler@2");

  await page.goto(`${url}/settings/policy`);
  const denied = page.getByLabel("Denied tools").first();
  await denied.fill("web");
  await denied.press("Enter");
  await client.setPolicy({ denyTools: ["shell"] });
  await click(page, "Save");
  await see(page, "Someone has changed the policy");
  await see(page, "shell");
  await denied.fill("web");
  await denied.press("Enter");
  await click(page, "Save");
  await see(page, "Saved the policy.");

  expect((await client.getPolicy()).denyTools).toEqual(["shell", "web"]);
  expect(errors.splice(0)).toEqual([refusal, refusal]);
});
