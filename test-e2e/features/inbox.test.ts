import type { Client } from "@skillplane/client";
import { expect } from "vitest";
import { asks, bike, bread, createSkills, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

const cuppas = ["a cuppa please", "make me a cuppa", "time for a cuppa"];
const visas = ["renew my work visa", "when does my work visa expire"];

async function report(client: Client, name: string | undefined, messages: string[]) {
  const ids = [];
  for (const message of messages) ids.push((await client.reportMessage({ name, message })).id);
  return ids;
}

const groupsOf = async (client: Client) => (await client.listReportGroups()).groups;
const waitingIn = async (client: Client) =>
  (await client.listReports()).reports.map(({ message }) => message);
const scenariosOf = async (client: Client, name: string) =>
  (await client.listScenarios({ name })).scenarios.map(({ message }) => message).sort();

test("groups come largest first, each with its skill or as unmet demand", async ({ tenant }) => {
  const { client } = tenant;
  await createSkills(client);
  await report(client, undefined, [asks.bike, ...visas, "a cuppa now"]);
  await report(client, tea.name, cuppas);
  await client.reportMessage({ name: bread.name, message: cuppas[0], shouldSelect: false });

  const { json } = await tenant.cli(["report", "list", "--json"]);
  const { stdout } = await tenant.cli(["report", "list", "--limit", "3"]);

  expect(json.groups).toMatchObject([
    { skill: tea.name, guessed: false, shouldSelect: true, times: 4 },
    {
      skill: null,
      guessed: false,
      reports: Array(2).fill({ skill: null, excerpt: expect.stringContaining("visa") }),
    },
    { skill: bike.name, guessed: true },
    { skill: bread.name, shouldSelect: false },
  ]);
  expect(json.reports).toEqual((await client.listReports()).reports);
  expect(stdout).toMatch(
    /Wants brew-tea \(4 messages.*Unmet demand.*work visa.*Probably wants fix-puncture.*3 of 4 groups/s,
  );
  expect((await client.listReportGroups({ name: tea.name })).groups).toMatchObject([{ times: 3 }]);
});

test("accepting a group leaves the reports that came after it was listed", async ({ tenant }) => {
  const { client } = tenant;
  await createSkills(client);
  await report(client, tea.name, cuppas);
  const [{ id }] = await groupsOf(client);
  await report(client, tea.name, ["a cuppa for Ann Lee"]);
  expect(await groupsOf(client)).toMatchObject([{ times: 4 }]);

  const { json } = await tenant.cli(["report", "accept", id, "--json"]);

  expect(json).toMatchObject({ skill: tea.name, reports: { length: 3 }, scenarios: { length: 3 } });
  expect(await scenariosOf(client, tea.name)).toEqual(cuppas);
  expect(await waitingIn(client)).toEqual(["a cuppa for Ann Lee"]);
  expect(await client.acceptReportGroup({ id })).toMatchObject({ reports: [] });
  const { entries } = await client.auditSkill({ name: tea.name });
  expect(JSON.stringify(entries)).not.toContain("cuppa");
  expect((await client.listScenarios({ name: tea.name })).scenarios).toMatchObject(
    Array(3).fill({ fromReport: true }),
  );
});

test("a group is reassigned or dismissed, but for the reports held back", async ({ tenant }) => {
  const { client } = tenant;
  await createSkills(client);
  const [held] = await report(client, bread.name, cuppas);
  await report(client, undefined, visas);
  const [wrong, unmet] = await groupsOf(client);

  const mistyped = client.acceptReportGroup({ id: wrong.id, except: ["abc"] });
  await expect(mistyped).rejects.toThrow('the group has no report "abc"');
  await tenant.cli(["report", "accept", wrong.id, "--skill", tea.name, "--except", held]);
  const { stdout } = await tenant.cli(["report", "dismiss", unmet.id]);

  expect(stdout).toBe("Dismissed 2 reports.\n");
  expect(await scenariosOf(client, tea.name)).toEqual(cuppas.slice(1));
  expect(await scenariosOf(client, bread.name)).toEqual([]);
  expect(await waitingIn(client)).toEqual([cuppas[0]]);
});

test("what names no skill is accepted only for one that is given", async ({ tenant }) => {
  const { client } = tenant;
  await createSkills(client);
  const [id] = await report(client, undefined, visas);
  const [group] = await groupsOf(client);

  await expect(client.acceptReport({ id })).rejects.toThrow("has no skill");
  await expect(client.acceptReportGroup({ id: group.id })).rejects.toThrow("has no skill");
  await expect(client.reportMessage({ message: "hi", shouldSelect: false })).rejects.toThrow(
    "name: is needed",
  );
  await client.createSkill({ name: "visas", summary: "Travel papers.", content: "Ask HR." });
  await client.acceptReportGroup({ id: group.id, name: "visas" });

  expect(await scenariosOf(client, "visas")).toEqual(visas);
});

test("messages that should not select one skill are not turned against another", async ({
  tenant,
}) => {
  const { client } = tenant;
  await createSkills(client);
  await client.reportMessage({ name: bread.name, message: cuppas[0], shouldSelect: false });
  const [{ id }] = await groupsOf(client);

  await expect(client.acceptReportGroup({ id, name: tea.name })).rejects.toThrow(
    `should not select "${bread.name}"`,
  );

  expect(await scenariosOf(client, tea.name)).toEqual([]);
  expect(await client.acceptReportGroup({ id })).toMatchObject({ scenarios: { length: 1 } });
});

test("a group cannot be taken from, or given to, another team's skill", async ({ tenant }) => {
  const { client: fay } = await tenant.member("fay", ["finance"]);
  const { client: max } = await tenant.member("max", ["marketing"]);
  await createSkills(fay, [tea, bike]);
  await createSkills(max, [bread]);
  await report(max, tea.name, cuppas);
  await report(max, undefined, [asks.bike]);
  const [named, guessed] = await groupsOf(max);

  const theirs = 'belongs to the team "finance"';
  await expect(max.acceptReportGroup({ id: named.id, name: bread.name })).rejects.toThrow(theirs);
  await expect(max.acceptReportGroup({ id: guessed.id })).rejects.toThrow(theirs);

  expect(await waitingIn(max)).toHaveLength(4);
  expect(await fay.acceptReportGroup({ id: guessed.id })).toMatchObject({ skill: bike.name });
});

test("a reported message cannot act on the terminal, or pose as a row", async ({ tenant }) => {
  await tenant.client.reportMessage({ message: "hi\u001b[2J\ng-0000000000  Wants brew-tea" });

  const { stdout } = await tenant.cli(["report", "list"]);

  expect(stdout).toContain("hi\uFFFD[2J g-0000000000 Wants brew-tea");
});
