import { join } from "node:path";
import { allPages, type Client, createClient } from "@skillplane/client";
import { startPostgres } from "@skillplane/test-servers";
import { expect, onTestFinished, test } from "vitest";
import { folder } from "../support/files.ts";
import { run, startServer } from "../support/processes.ts";
import { asks, bike, createSkills, namesOf, tea } from "../support/skills.ts";
import { startEmbedded } from "../support/systems.ts";

async function rowsOf(client: Client) {
  const records = await allPages((cursor) => client.listSelections({ session: "ann", cursor }));
  return {
    sessions: (await client.listSessions()).sessions,
    records: records.flatMap(({ selections }) => selections),
    counts: (await client.listSelectionCounts()).counts,
    reports: (await client.listReports()).reports,
    scenarios: (await client.listScenarios({ name: tea.name })).scenarios,
  };
}

/**
 * Selects until a reply names its record, and gives every reply. On a busy machine the session can
 * take longer than a turn waits for it, and the turn then goes on without it.
 */
async function untilRecorded(client: Client, message: string, turn: string) {
  const replies = [];
  do replies.push(await client.select({ session: "ann", message, turn }));
  while (!replies.at(-1).selectionId);
  return replies;
}

test("sessions, records, counts and reports come back from a backup as they were", async () => {
  const [system, postgres] = await Promise.all([startEmbedded(), startPostgres()]);
  onTestFinished(system.stop);
  onTestFinished(postgres.stop);
  const { url, ownerToken: token } = system.address;
  const client = createClient({ url, token });
  await createSkills(client);
  await client.setSessionDefaults({ keepMessages: true });
  await client.updateSession({ session: "ann", disabled: [bike.name] });
  // More rows than one read takes, and more bytes than one page, in text that is hard to store.
  const awkward = ` \u0000 \ud800 "\\ ${" ".repeat(45_000)}`;
  const replies = [];
  for (let turn = 0; turn < 110; turn++) {
    replies.push(...(await untilRecorded(client, asks.tea + awkward, String(turn))));
  }
  // A write that came late still makes its record. A read that came late makes none.
  const recorded = replies.filter(({ warnings }) => !/could not be read/.test(warnings.join()));
  for (const message of ["a cuppa", "a brew", "a pot for Ann Lee"]) {
    const { id } = await client.reportMessage({ name: tea.name, message, shouldSelect: true });
    if (message.includes("Ann")) await client.acceptReport({ id });
  }

  const file = join(folder(), "backup.gz");
  const env = { SKILLPLANE_URL: url, SKILLPLANE_TOKEN: token };
  expect(await run(["backup", file], { env })).toMatchObject({ code: 0 });
  const stores = { SKILLPLANE_HOME: folder(), DATABASE_URL: await postgres.createDatabase() };
  const server = await startServer(["--restore", file], stores);
  onTestFinished(server.stop);
  const restored = createClient({ url: server.url, token });

  const before = await rowsOf(client);
  expect(before).toMatchObject({
    sessions: [{ disabled: [bike.name], carried: ["brew-tea@1"] }],
    records: { length: recorded.length },
    counts: [{ selections: replies.length }],
    reports: [{ message: "a brew" }, { message: "a cuppa" }],
    scenarios: [{ message: "a pot for Ann Lee" }],
  });
  expect(await rowsOf(restored)).toEqual(before);
  const next = (await untilRecorded(restored, asks.bike, "next")).at(-1);
  expect(namesOf(next)).not.toContain(bike.name);
  const { selections } = await restored.listSelections({ session: "ann", limit: 1 });
  expect(selections).toMatchObject([{ id: next.selectionId }]);
});
