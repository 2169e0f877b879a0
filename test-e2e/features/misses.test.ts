import { type Client, selectionTool, skillTools } from "@skillplane/client";
import { expect, inject } from "vitest";
import { asks, bike, bread, createSkills, manyTeas, namesOf, tea } from "../support/skills.ts";
import { storedBy } from "../support/stored.ts";
import { createTenant, type Tenant } from "../support/tenant.ts";
import { test } from "../support/test.ts";

/** No skill has any of its words. */
const CUPPA = "Zebedee fancies a cuppa";

async function furnish({ client }: Tenant, keepMessages = true) {
  await createSkills(client);
  await client.setSessionDefaults({ keepMessages });
  return client;
}

async function recover(client: Client, session: string, message = CUPPA) {
  await client.select({ session, message });
  await client.loadSkill({ session, ref: tea.name });
}

const reportsOf = async (client: Client) => (await client.listReports()).reports;
const countsOf = async (client: Client, name: string) =>
  (await client.listSelectionCounts({ name })).counts;

test("a skill that the model loads is carried, counted once and reported", async ({ tenant }) => {
  const client = await furnish(tenant);
  const runtime = await tenant.clientFor("runtime");
  const session = "chat";
  const [load] = skillTools(runtime, { session });

  await selectionTool(runtime, { session }).call({ message: CUPPA });
  const loads = await Promise.all([1, 2, 3].map(() => load.call({ ref: tea.name })));

  expect(loads).toEqual(Array(3).fill(expect.stringContaining(tea.content)));
  await expect
    .poll(() => reportsOf(client))
    .toMatchObject([{ skill: tea.name, message: CUPPA, shouldSelect: true, times: 1, misses: 1 }]);
  const next = await runtime.select({ session, message: "yes, do it" });
  expect(next.selected).toMatchObject([{ name: tea.name, via: "carried" }]);
  expect(await countsOf(client, tea.name)).toMatchObject([{ selections: 1, loads: 1, misses: 1 }]);
  const { json } = await tenant.cli(["stats", "--json"]);
  expect(json.skills).toMatchObject([{ name: tea.name, loads: 1, misses: 1 }]);
  expect((await client.getSkillStats({ name: tea.name })).versions).toMatchObject([{ loads: 1 }]);
});

test("loading a skill that was selected is no miss, and needs no session", async ({ tenant }) => {
  const client = await furnish(tenant);

  await recover(client, "chat", asks.tea);
  await client.loadSkill({ ref: tea.name });

  expect(await countsOf(client, tea.name)).toMatchObject([{ loads: 1, misses: 0 }]);
  expect((await client.listAllSelections()).selections).toMatchObject([
    { outcome: "selected", misses: [] },
  ]);
});

test("a viewer may load, though not in a session", async ({ tenant }) => {
  await furnish(tenant);
  const viewer = await tenant.clientFor("viewer");

  await expect(viewer.loadSkill({ ref: tea.name, session: "chat" })).rejects.toThrow(
    "Loading in a session needs the runtime scope",
  );
  expect((await tenant.client.getSession({ session: "chat" })).carried).toEqual([]);
});

test("naming a skill right after a miss reports the earlier message", async ({ tenant }) => {
  const client = await furnish(tenant);

  await client.select({ session: "chat", message: CUPPA });
  await client.select({ session: "chat", message: `no, use $${tea.name}` });

  await expect.poll(() => reportsOf(client)).toMatchObject([{ skill: tea.name, message: CUPPA }]);
  expect(await countsOf(client, tea.name)).toMatchObject([{ loads: 0, misses: 1 }]);
  expect((await client.listSelections({ session: "chat" })).selections).toMatchObject([
    { outcome: "selected", misses: [] },
    { outcome: "nothing", misses: [{ name: tea.name, by: "user" }] },
  ]);
});

test("a skill that is selected only when named is never missed", async ({ tenant }) => {
  const client = await furnish(tenant);
  const deploy = { name: "deploy", summary: "Ships a release.", content: "Tag it." };
  await client.createSkill({ ...deploy, implicit: false });

  await client.select({ session: "named", message: "good morning" });
  await client.select({ session: "named", message: "$deploy" });
  await client.select({ session: "loaded", message: "good evening" });
  await client.loadSkill({ session: "loaded", ref: deploy.name });
  // This one's report is sent after any others, so by then they would have arrived.
  await recover(client, "last");

  expect(await countsOf(client, deploy.name)).toMatchObject([{ loads: 1, misses: 0 }]);
  await expect.poll(() => reportsOf(client)).toMatchObject([{ skill: tea.name }]);
});

test("where messages are not kept, a miss is only counted", async ({ tenant }) => {
  const client = await furnish(tenant, false);

  await recover(client, "chat");
  const direct = await client.reportMiss({ session: "chat", name: tea.name, message: CUPPA });

  expect(direct).toEqual({ id: null });
  expect(await countsOf(client, tea.name)).toMatchObject([{ loads: 1, misses: 1 }]);
  expect(await storedBy(inject("system"), tenant.name)).not.toContain("Zebedee");
});

test("a message that no report could hold as it is still becomes one", async ({ tenant }) => {
  const client = await furnish(tenant);

  await recover(client, "chat", `${CUPPA} \u0000 \ud800 ${"z".repeat(20_000)}`);

  await expect
    .poll(() => reportsOf(client))
    .toMatchObject([{ message: expect.stringContaining(CUPPA) }]);
});

test("a miss counts once for each session, and goes with the last of them", async ({ tenant }) => {
  const client = await furnish(tenant);
  const neighbour = await furnish(await createTenant(inject("system")));
  await recover(neighbour, "ann");
  for (const session of ["ann", "bob"]) await recover(client, session);
  await client.reportMiss({ session: "ann", name: tea.name, message: CUPPA });
  await expect.poll(() => reportsOf(client)).toMatchObject([{ times: 2, misses: 2 }]);

  expect(await client.deleteSession({ session: "ann" })).toMatchObject({ reports: 0 });
  expect(await reportsOf(client)).toMatchObject([{ times: 1, misses: 1 }]);
  expect(await client.deleteSession({ session: "bob" })).toMatchObject({ reports: 1 });

  expect(await reportsOf(client)).toEqual([]);
  expect(await reportsOf(neighbour)).toHaveLength(1);
});

test("turning keepMessages off erases misses, and not what was reported", async ({ tenant }) => {
  const client = await furnish(tenant);
  await client.reportMessage({ name: tea.name, message: "the usual" });
  await recover(client, "ann");
  await recover(client, "bob", "the usual");
  await expect.poll(() => reportsOf(client)).toMatchObject([{ misses: 1 }, { misses: 1 }]);
  const runtime = await tenant.clientFor("runtime");
  await expect(runtime.eraseMisses()).rejects.toThrow("needs the admin scope");

  await client.setSessionDefaults({ keepMessages: false });

  expect(await reportsOf(client)).toMatchObject([{ message: "the usual", times: 1, misses: 0 }]);
});

test("misses that are under way while their sessions are erased leave no text", async ({
  tenant,
}) => {
  const client = await furnish(tenant);
  const sessions = Array.from({ length: 12 }, (_, number) => `chat-${number}`);

  await Promise.all(
    sessions.map(async (session) => {
      await recover(client, session, `${CUPPA} in ${session}`);
      await client.deleteSession({ session });
    }),
  );

  // This one's report is sent after all the others', so by then they have arrived.
  await recover(client, "last", "the usual");
  await expect.poll(() => reportsOf(client)).toMatchObject([{ message: "the usual" }]);
});

test("selections are listed across sessions, by outcome", async ({ tenant }) => {
  const client = await furnish(tenant);
  await createSkills(client, manyTeas);
  await client.setSessionDefaults({ enabled: [bread.name] });
  await client.select({ session: "a", message: asks.bike });
  await client.select({ session: "b", message: "good morning" });
  const unsure = await client.select({ session: "c", message: asks.tea, minConfidence: 1 });
  await recover(client, "d");
  const sessionsWith = async (outcome) =>
    (await client.listAllSelections({ outcome })).selections.map(({ session }) => session);

  expect(namesOf(unsure)).toEqual([bread.name]);
  expect(await sessionsWith(undefined)).toEqual(["d", "c", "b", "a"]);
  expect(await sessionsWith("selected")).toEqual(["a"]);
  expect(await sessionsWith("nothing")).toEqual(["b"]);
  expect(await sessionsWith("shortlist")).toEqual(["c"]);
  const { stdout } = await tenant.cli(["selections", "--outcome", "recovered"]);
  expect(stdout).toMatch(
    new RegExp(`^SELECTION.*\\n.* recovered +missed ${tea.name} +${CUPPA}\\n$`),
  );
  const { nextCursor: cursor } = await client.listAllSelections({ limit: 3 });
  const { json } = await tenant.cli(["selections", "--cursor", cursor, "--json"]);
  expect(json.selections).toMatchObject([{ selected: [{}, { name: bike.name }] }]);
});
