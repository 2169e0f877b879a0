import { expect } from "vitest";
import { asks, createSkills } from "../support/skills.ts";
import { test } from "../support/test.ts";

test("sessions are paged by last use, and found by part of their id", async ({
  tenant: { client },
}) => {
  for (const session of ["b~1", "100%", "Émile", "a"]) {
    await client.updateSession({ session, mode: "manual" });
  }
  const idsOf = async (request) =>
    (await client.listSessions(request)).sessions.map(({ session }) => session);

  const paged = [];
  let cursor: string | undefined;
  do {
    const page = await client.listSessions({ order: "recent", limit: 1, cursor });
    paged.push(...page.sessions);
    cursor = page.nextCursor;
  } while (cursor);

  const times = paged.map(({ updatedAt }) => updatedAt);
  expect(times).toEqual(times.toSorted().reverse());
  expect(paged.map(({ session }) => session).sort()).toEqual(await idsOf({}));
  expect(await idsOf({ query: "%" })).toEqual(["100%"]);
  expect(await idsOf({ query: "MILE", order: "recent" })).toEqual(["Émile"]);
  await expect(idsOf({ order: "recent", cursor: "a" })).rejects.toMatchObject({ status: 400 });
});

test("a record keeps its warnings, and their quotes only with the message", async ({
  tenant: { client },
}) => {
  await createSkills(client);
  const session = "chat";
  const turn = { session, message: `${asks.tea} $marzipan and $nougat` };
  const recorded = async () => (await client.listSelections({ session })).selections;

  await client.select(turn);
  await client.setSessionDefaults({ keepMessages: true });
  const { warnings } = await client.select(turn);

  expect((await recorded()).map((record) => record.warnings)).toEqual([
    warnings,
    ["The message names $…, $…, but no skill is called so."],
  ]);
  await client.setSessionDefaults({ keepMessages: false });
  expect(JSON.stringify(await recorded())).not.toMatch(/marzipan|nougat/);
});
