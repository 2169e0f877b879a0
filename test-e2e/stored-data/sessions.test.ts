import { randomUUID } from "node:crypto";
import { createClient } from "@skillplane/client";
import { operations } from "@skillplane/contracts";
import { startPostgres } from "@skillplane/test-servers";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { folder } from "../support/files.ts";
import { run, startServer } from "../support/processes.ts";
import { asks, createSkills, namesOf, tea } from "../support/skills.ts";

const token = `owner-${randomUUID()}`;
const lists = { explicit: [], pinned: [], carry: [], disabled: [], kept: [] };
const chosen = { name: tea.name, ref: "brew-tea@1", loaded: true };

/** As 0.1.0 wrote them. Backups leave sessions out, so no recorded backup has these. */
const settings = { mode: "auto", pinned: [], disabled: [], enabled: [] };
const turn = [{ ...chosen, turnsLeft: 1 }];
const oldRecord = {
  session: "old",
  time: new Date().toISOString(),
  traceId: "4bf92f3577b34da6a3ce929d0e0e4736",
  message: asks.tea,
  request: {
    ...lists,
    mode: "auto",
    budget: { skills: 3, depth: 4, characters: 32_000, others: 0 },
    trial: false,
  },
  selected: [{ ...chosen, via: "scored", score: 3.21, reasons: [] }],
  considered: [{ name: "fix-puncture", score: 0.1, why: "below the threshold" }],
};

test("a session and a record of 0.1.0 still carry, list and replay", async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const DATABASE_URL = await postgres.createDatabase();
  const env = { SKILLPLANE_HOME: folder(), SKILLPLANE_ADMIN_TOKEN: token, DATABASE_URL };
  const { url, stop } = await startServer([], env);
  onTestFinished(stop);
  const client = createClient({ url, token });
  await createSkills(client);
  await client.select({ message: asks.tea, session: "new" });
  const [{ catalogueEvent }] = (await client.listSelections({ session: "new" })).selections;

  const record = { ...oldRecord, id: randomUUID(), catalogueEvent };
  const database = new pg.Client(DATABASE_URL);
  await database.connect();
  onTestFinished(() => database.end());
  await database.query(
    `insert into selection.sessions (tenant, id, settings, turn, updated_at)
     values ('default', 'old', $1, $2, now())`,
    [settings, JSON.stringify(turn)],
  );
  await database.query(
    `insert into selection.records (id, tenant, session, time, record)
     values ($1, 'default', 'old', now(), $2)`,
    [record.id, record],
  );

  const listed = await client.listSelections({ session: "old" });
  const replay = await client.replaySelection({ id: record.id });
  const shown = await run(["replay", record.id], {
    env: { SKILLPLANE_URL: url, SKILLPLANE_TOKEN: token },
  });
  const followUp = (turn) => client.select({ message: "yes, do it", session: "old", turn });

  expect(listed.selections).toEqual([{ ...record, outcome: "selected", misses: [] }]);
  expect(operations.listSelections.output.safeParse(listed).error).toBeUndefined();
  expect(operations.replaySelection.output.safeParse(replay).error).toBeUndefined();
  expect(replay).toMatchObject({
    comparable: false,
    differences: [],
    replayed: { selected: [chosen], warnings: [expect.stringContaining("scorer (that of 0.1.0)")] },
  });
  expect(shown.stdout).toContain("nothing was compared");
  expect(namesOf(await followUp("a"))).toEqual([tea.name]);
  expect(namesOf(await followUp("b"))).toEqual([]);
});
