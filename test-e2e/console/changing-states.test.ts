import { expect } from "vitest";
import { endOf, matcha, should } from "../support/calibration.ts";
import { createSkills, tea } from "../support/skills.ts";
import { card, click, followChanges, see, test } from "./testing/test.ts";

test("a skill's page follows the gate's release, and what other people do", async ({
  page,
  visit,
  tenant: { client, member },
}) => {
  await createSkills(client, [tea]);
  await client.setPolicy({ releaseGate: true, approvals: 1 });
  await client.reviseSkill({ name: tea.name, content: "Use a tea bag." });
  await followChanges(page);
  await visit("/skills/brew-tea");
  await see(page, "waits at the release gate");

  await (await member("kim", [])).client.approveVersion({ name: tea.name, number: 2 });
  await see(card(page, "About"), "current");
  expect(await page.getByText("waits at the release gate").count()).toBe(0);

  await client.archiveSkill({ name: tea.name });
  await see(page, "Restore");
});

test("a job runs again with no notes, and is not called applied while the gate holds its version", async ({
  page,
  visit,
  tenant: { client, member },
}) => {
  await createSkills(client);
  await client.addScenarios({ name: tea.name, scenarios: should(matcha) });
  await client.setPolicy({ approvals: 1 });
  const { id } = await endOf(client, await client.calibrate({ name: tea.name }));
  await followChanges(page);
  await visit(`/calibration/${id}`);

  await click(page, "Run again");
  await see(page, "round 2");
  await click(page, "Apply");
  await see(page, "brew-tea@2 waits at the release gate for 1 approval");
  expect(await page.getByText(/applied/i).count()).toBe(0);

  await click(page, "Calibration", "link");
  await see(page.getByRole("table"), "gated");
  await (await member("kim", [])).client.approveVersion({ name: tea.name, number: 2 });
  await see(page.getByRole("table"), "applied");
});

test("an execution that finishes shows its new payloads", async ({
  page,
  visit,
  tenant: { client },
}) => {
  await createSkills(client, [tea]);
  const { executionId } = await client.startExecution({ ref: tea.name, inputs: "two cups" });
  await visit(`/executions/${executionId}`);
  await see(card(page, "Payloads"), "two cups");

  await client.finishExecution({ executionId, outputs: "poured" });

  await see(card(page, "Payloads"), "poured");
});
