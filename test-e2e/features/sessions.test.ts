import { expect } from "vitest";
import { asks, bike, bread, createSkills, manyTeas, namesOf, tea } from "../support/skills.ts";
import { watchSession } from "../support/socket.ts";
import { test } from "../support/test.ts";

const session = "chat/42 é";

test("a follow-up keeps the skill, its version and the prompt, for a few turns", async ({
  tenant: { client },
}) => {
  await createSkills(client);
  const first = await client.select({ message: asks.tea, session });
  await client.reviseSkill({ name: tea.name, content: "A newer way." });

  for (let turn = 0; turn < 3; turn++) {
    const reply = await client.select({ message: "yes, do it", session });
    expect(reply.selected).toMatchObject([{ ref: "brew-tea@1", via: "carried" }]);
    expect(reply.prompt).toBe(first.prompt);
  }
  expect(namesOf(await client.select({ message: "thanks", session }))).toEqual([]);
  const again = await client.select({ message: asks.tea, session });
  expect(again.selected).toMatchObject([{ ref: "brew-tea@2" }]);
});

test("calls with the same turn use up one carried turn between them", async ({ tenant }) => {
  await createSkills(tenant.client);
  await tenant.client.select({ message: asks.tea, session, turn: "first" });
  const step = (turn: string) => tenant.client.select({ message: "yes, do it", session, turn });

  for (const turn of ["second", "\0", "x".repeat(5000)]) {
    const steps = [await step(turn), await step(turn), await step(turn), await step(turn)];
    for (const reply of steps) expect(reply.selected).toEqual(steps[0].selected);
    expect(namesOf(steps[0])).toEqual([tea.name]);
  }

  const last = await tenant.cli(["select", "yes, do it", "--session", session, "--turn", "fifth"]);
  expect(last.stdout).toContain("No skill was selected");
});

test("a change of topic displaces the carried skill", async ({ tenant: { client } }) => {
  await createSkills(client);
  await client.select({ message: asks.tea, session });

  expect(namesOf(await client.select({ message: asks.bike, session }))).toEqual([bike.name]);
  expect(namesOf(await client.select({ message: "go on", session }))).toEqual([bike.name]);
});

test("a session has its own mode, pinned and disabled skills", async ({ tenant: { client } }) => {
  await createSkills(client);

  await client.updateSession({ session, pinned: [bread.name], disabled: [tea.name] });
  expect(namesOf(await client.select({ message: asks.tea, session }))).toEqual([bread.name]);

  await client.updateSession({ session, mode: "off" });
  expect(namesOf(await client.select({ message: asks.bike, session }))).toEqual([]);
  expect(namesOf(await client.select({ message: asks.tea, session: "other" }))).toEqual([tea.name]);
  expect((await client.listSessions()).sessions).toHaveLength(2);
});

test("a new session starts from the tenant's enabled set", async ({ tenant: { client } }) => {
  await createSkills(client);
  await client.select({ message: "hello", session: "old" });

  await client.setSessionDefaults({ enabled: [bread.name] });

  const reply = await client.select({ message: "hello", session });
  expect(reply.selected).toMatchObject([{ name: bread.name, via: "pinned" }]);
  expect(namesOf(await client.select({ message: "hello", session: "old" }))).toEqual([]);
});

test("the WebSocket toggles skills, and pushes every change", async ({ tenant }) => {
  const { client } = tenant;
  await createSkills(client);
  const area = await watchSession(tenant.url, await tenant.tokenFor("runtime"), session);
  await area.sees(bread.name, "available");

  area.send({ type: "skill_enable", skillId: "bake_sourdough:1.0.0" });
  await area.sees(bread.name, "enabled");

  await client.select({ message: asks.tea, session });
  await area.sees(bread.name, "loaded");
  await area.sees(tea.name, "available");

  area.send({ type: "skill_enable", skillId: "nothing" });
  area.send({ type: "skill_disable", skillId: bread.name });
  await area.sees(bread.name, "available");
  expect(area.messages).toContainEqual(expect.objectContaining({ type: "error" }));
  expect(namesOf(await client.select({ message: "ok", session }))).toEqual([tea.name]);

  await client.archiveSkill({ name: bike.name });
  await area.sees(bike.name, undefined);
});

test("the WebSocket refuses a viewer and a stranger", async ({ tenant }) => {
  const viewer = await tenant.tokenFor("viewer");

  await expect(watchSession(tenant.url, viewer, session)).rejects.toThrow("403");
  await expect(watchSession(tenant.url, "skp_unknown", session)).rejects.toThrow("401");
});

test("a record holds the user's words only if the tenant turns that on", async ({
  tenant: { client },
}) => {
  await createSkills(client);
  const traceId = "4bf92f3577b34da6a3ce929d0e0e4736";
  const trace = { traceparent: `00-${traceId}-00f067aa0ba902b7-01` };
  await client.select({ message: asks.tea, session }, { trace });
  await client.setSessionDefaults({ keepMessages: true });
  await client.select({ message: `${asks.tea}\0`, session });

  const [kept, bare] = (await client.listSelections({ session })).selections;

  expect(bare).toMatchObject({ traceId, selected: [{ ref: "brew-tea@1" }] });
  expect(JSON.stringify(bare)).not.toContain("oolong");
  expect(kept.message).toBe(`${asks.tea}\0`);
  expect(JSON.stringify(kept.selected)).toContain("oolong");
});

test("attachments are kept only with the message, and a replay takes them", async ({ tenant }) => {
  const { client } = tenant;
  await createSkills(client);
  const attachments = [{ name: "oolong-tea-for-ada.pdf", type: "application/pdf" }];
  const { selectionId: id } = await client.select({ message: asks.tea, attachments, session });
  await client.setSessionDefaults({ keepMessages: true });
  await client.select({ message: asks.tea, attachments, session: "kept" });

  const [bare] = (await client.listSelections({ session })).selections;
  const [kept] = (await client.listSelections({ session: "kept" })).selections;

  expect(JSON.stringify(bare)).not.toMatch(/oolong|for-ada|pdf/);
  expect(kept.attachments).toEqual(attachments);
  const faithful = { comparable: true, differences: [], replayed: { warnings: [] } };
  expect(await client.replaySelection({ id: kept.id })).toMatchObject(faithful);
  const given = ["--message", asks.tea, "--attachment", "oolong-tea-for-ada.pdf=application/pdf"];
  expect((await tenant.cli(["replay", id, ...given, "--json"])).json).toMatchObject(faithful);
  expect((await client.replaySelection({ id, message: asks.tea })).replayed.warnings).toEqual([
    expect.stringContaining("attachments"),
  ]);
});

test("a record holds the scorer and the shortlist, and a replay compares that", async ({
  tenant,
}) => {
  const { client } = tenant;
  await createSkills(client, manyTeas);
  const reply = await client.select({ message: asks.tea, session, minConfidence: 0.6 });
  const [offered] = reply.shortlist;
  await client.archiveSkill({ name: offered.name });

  const [record] = (await client.listSelections({ session })).selections;
  const replay = (...args) => tenant.cli(["replay", record.id, "--message", asks.tea, ...args]);

  expect(record).toMatchObject({
    scorer: reply.scorer,
    request: { minConfidence: 0.6 },
    selected: reply.selected.map(({ ref, confidence }) => ({ ref, confidence })),
    shortlist: reply.shortlist.map(({ ref, confidence }) => ({ ref, confidence })),
  });
  expect((await replay()).stdout).toContain("Nothing differs");
  expect((await replay("--today")).stdout).toMatch(
    new RegExp(`${offered.ref}, offered, \\d+% +not selected`),
  );
});

test("concurrent turns are all recorded before their replies", async ({ tenant: { client } }) => {
  await createSkills(client);

  const replies = await Promise.all(
    Array.from({ length: 20 }, () => client.select({ message: asks.tea, session })),
  );

  const { selections } = await client.listSelections({ session });
  expect(selections.map(({ id }) => id).sort()).toEqual(replies.map((r) => r.selectionId).sort());
});

test("replays a record on the catalogue as it was, and as it is today", async ({ tenant }) => {
  await createSkills(tenant.client);
  const { selectionId } = await tenant.client.select({ message: asks.tea, session });
  await tenant.client.archiveSkill({ name: tea.name });
  const replay = (...args: string[]) => tenant.cli(["replay", selectionId, ...args]);

  const then = await replay("--message", asks.tea, "--json");
  const today = await replay("--message", asks.tea, "--today");

  expect(then.json).toMatchObject({
    differences: [],
    replayed: { selected: [{ name: tea.name }] },
  });
  expect(today.stdout).toMatch(/brew-tea@1, scored, [\d.]+ +not selected/);
  expect(await replay()).toMatchObject({ code: 1, stderr: expect.stringContaining("kept none") });
});
