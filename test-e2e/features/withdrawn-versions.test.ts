import type { Client } from "@skillplane/client";
import { expect } from "vitest";
import { asks, createSkills, tea } from "../support/skills.ts";
import { test } from "../support/test.ts";

const { name } = tea;
const SESSIONS = ["pinned", "pinned exactly", "enabled", "carried", "scored"];

/** Sessions that each hold `brew-tea@2` in another way. Gives the way to take a turn in them all. */
async function sessionsOnSecondVersion(client: Client) {
  await createSkills(client);
  await client.reviseSkill({ name, content: "Boil it for an hour." });
  await client.updateSession({ session: "pinned", pinned: [name] });
  await client.updateSession({ session: "pinned exactly", pinned: [`${name}@2`] });
  await client.enableSkill({ session: "enabled", name });
  for (const session of SESSIONS) {
    const { selected } = await client.select({ message: asks.tea, session });
    expect(selected).toMatchObject([{ ref: `${name}@2` }]);
  }

  return async (sessions = SESSIONS) => {
    const turns = [];
    for (const session of sessions) {
      const message = session === "scored" ? asks.tea : "yes, do it";
      const { selected, warnings } = await client.select({ message, session });
      turns.push({ refs: selected.map(({ ref }) => ref), warnings });
    }
    return turns;
  };
}

const inEach = (turn: object) => SESSIONS.map(() => turn);

test("a rollback reaches every session on its next turn, which says so", async ({
  tenant: { client },
}) => {
  const turn = await sessionsOnSecondVersion(client);
  const warnings = ["brew-tea@2 was rolled back, so brew-tea@3 takes its place."];

  await client.rollbackSkill({ name });

  expect(await turn()).toEqual(inEach({ refs: ["brew-tea@3"], warnings }));
  expect(await turn(["enabled"])).toEqual([{ refs: ["brew-tea@3"], warnings: [] }]);
  expect(await client.select({ message: "go on", carry: ["brew-tea@2"] })).toMatchObject({
    selected: [{ ref: "brew-tea@3", via: "carried" }],
    warnings,
  });
  expect(await client.select({ message: "go on", explicit: ["brew-tea@2"] })).toMatchObject({
    selected: [{ ref: "brew-tea@2" }],
    warnings: [],
  });
});

test("so does moving `current` back, though not a pin of that very version", async ({
  tenant: { client },
}) => {
  const turn = await sessionsOnSecondVersion(client);
  const warnings = ["brew-tea@2 is no longer current, so brew-tea@1 takes its place."];

  await client.holdCurrent({ name, version: 1 });

  expect(await turn()).toEqual(
    inEach({ refs: ["brew-tea@1"], warnings }).with(1, { refs: ["brew-tea@2"], warnings: [] }),
  );
});

test("a purged version leaves every session", async ({ tenant: { client } }) => {
  const turn = await sessionsOnSecondVersion(client);
  await client.reviseSkill({ name, content: "Steep it briefly." });

  await client.purgeVersion({ name, version: 2, reason: "It holds a password." });

  const warnings = ["brew-tea@2 was purged, so brew-tea@3 takes its place."];
  expect(await turn()).toEqual(inEach({ refs: ["brew-tea@3"], warnings }));
});

test("an archived skill leaves every session", async ({ tenant: { client } }) => {
  const turn = await sessionsOnSecondVersion(client);

  await client.archiveSkill({ name });

  const warnings = expect.arrayContaining([expect.stringContaining('"brew-tea" is archived')]);
  expect(await turn()).toEqual(inEach({ refs: [], warnings }));
});
