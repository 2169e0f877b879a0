import { allPages, type Client } from "@skillplane/client";
import { expect, inject } from "vitest";
import { asks, bike, createSkills, namesOf, tea } from "../support/skills.ts";
import { createTenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

const attachments = [{ name: "ann-lee-passport.pdf" }];

async function recordsOf(client: Client, session: string) {
  const pages = await allPages((cursor) => client.listSelections({ session, cursor }));
  return pages.flatMap(({ selections }) => selections);
}

async function converse(client: Client, session: string) {
  await client.updateSession({ session, disabled: [bike.name] });
  const { selectionId } = await client.select({ message: asks.tea, session, attachments });
  const executionId = `run-of-${session}`;
  await client.startExecution({ ref: tea.name, executionId, session, inputs: { who: "Ann Lee" } });
  return { selectionId, executionId };
}

test("deleting a session erases its records and payloads, and no others", async ({ tenant }) => {
  const { client } = tenant;
  const { client: neighbour } = await createTenant(inject("system"));
  for (const one of [client, neighbour]) {
    await createSkills(one);
    await one.setSessionDefaults({ keepMessages: true });
  }
  const { selectionId, executionId } = await converse(client, "ann");
  const others = [
    { client, session: "bob", ...(await converse(client, "bob")) },
    { client: neighbour, session: "ann", ...(await converse(neighbour, "ann")) },
  ];

  const env = { SKILLPLANE_TOKEN: await tenant.tokenFor("runtime") };
  const { json } = await tenant.cli(["session", "delete", "ann", "--json"], { env });

  expect(json).toEqual({ session: "ann", records: 1, reports: 0, executions: 1 });
  expect(await client.getSession({ session: "ann" })).toMatchObject({
    disabled: [],
    carried: [],
    updatedAt: null,
  });
  expect((await client.listSessions()).sessions).toMatchObject([{ session: "bob" }]);
  expect(await recordsOf(client, "ann")).toEqual([]);
  await expect(client.replaySelection({ id: selectionId })).rejects.toMatchObject({ status: 404 });
  await client.finishExecution({ executionId, outputs: { greeting: "Dear Ann Lee" } });
  expect(await client.getExecutionPayloads({ executionId })).toEqual({});
  for (const { client, session, executionId } of others) {
    expect(await recordsOf(client, session)).toMatchObject([{ message: asks.tea }]);
    expect((await client.getExecutionPayloads({ executionId })).start).toBeDefined();
  }

  const again = await tenant.rest("DELETE", "/sessions/ann");
  expect(await again.json()).toMatchObject({ records: 0 });
  expect(namesOf(await client.select({ message: asks.bike, session: "ann" }))).toEqual([bike.name]);
});

test("turning keepMessages off erases the words, and keeps the records", async ({ tenant }) => {
  const { client } = tenant;
  const { client: neighbour } = await createTenant(inject("system"));
  // PostgreSQL's JSON operators refuse both of the last characters.
  const turn = { message: `${asks.tea} \u0000 \ud800`, session: "ann", attachments };
  for (const one of [client, neighbour]) {
    await createSkills(one);
    await one.setSessionDefaults({ keepMessages: true });
    await one.select(turn);
  }
  // More than are erased together.
  await Promise.all(Array.from({ length: 110 }, () => client.select(turn)));
  await client.setSessionDefaults({ enabled: [] });
  const before = await recordsOf(client, "ann");
  expect(before.at(-1)).toMatchObject({ message: turn.message, attachments });
  expect(before.at(-1).selected[0].reasons[0].matched).toBeDefined();

  await client.setSessionDefaults({ keepMessages: false });
  await client.setSessionDefaults({ keepMessages: true });

  const after = await recordsOf(client, "ann");
  const WORDS = ["message", "attachments", "matched"];
  const withoutWords = JSON.stringify(before, (key, value) =>
    WORDS.includes(key) ? undefined : value,
  );
  expect(after).toEqual(JSON.parse(withoutWords));
  expect(JSON.stringify(after)).not.toMatch(/oolong|passport/);
  expect(await recordsOf(neighbour, "ann")).toMatchObject([{ message: turn.message }]);
});

test("turns that are under way while keepMessages goes off keep no words", async ({ tenant }) => {
  const { client } = tenant;
  await createSkills(client);
  await client.setSessionDefaults({ keepMessages: true });
  let isOn = true;
  const talking = Array.from({ length: 8 }, async () => {
    while (isOn) await client.select({ message: asks.tea, session: "ann" });
  });

  await client.select({ message: asks.tea, session: "ann" });
  await client.setSessionDefaults({ keepMessages: false });
  isOn = false;
  await Promise.all(talking);

  await expect
    .poll(async () => JSON.stringify(await recordsOf(client, "ann")))
    .not.toMatch(/oolong/);
});
