import { IndexedCatalogue } from "@skillplane/catalogue-index";
import { selectionBudget } from "@skillplane/contracts";
import { plainSkill } from "@skillplane/selector";
import { expect, test } from "vitest";
import { plan } from "../selecting/plan.ts";

const details = { description: "", tags: [], category: null, owner: null };

function versioned(name: string, number: number) {
  const fields = plainSkill({ name, summary: `About ${name}.` });
  const version = { name, number, semver: `${number}.0.0`, fields, files: [] };
  return [
    ...(number === 1 ? [{ type: "SkillRegistered", data: { name, details } }] : []),
    { type: "SkillVersioned", data: { ...version, contentDigest: `text of ${name} ${number}` } },
    { type: "SkillLabelled", data: { name, label: "current", number } },
  ];
}

/** An agent on a superseded version, over a store that can be switched off. */
async function agentOnOldVersion() {
  const database = { isUp: true, reads: 0 };
  const indexed = new IndexedCatalogue("t", {
    withBytes: async (_, entries) => {
      if (!database.isUp) throw new Error("The database is down.");
      database.reads += entries.length;
      return entries.map((entry) => ({ ...entry, bytes: Buffer.from(entry.digest) }));
    },
  });
  let count = 0;
  const apply = (events) =>
    indexed.apply(events.map((event) => ({ ...event, id: String(++count), metadata: {} })));
  const skills = [{ name: "tea", reference: "tea@^1" }];
  await apply([
    ...versioned("tea", 1),
    ...versioned("tea", 2),
    { type: "AgentVersioned", data: { name: "cook", number: 1, skills } },
  ]);

  const lists = { pinned: [], carry: [], kept: [], disabled: [], explain: [] };
  const request = { ...lists, mode: "auto", message: "", budget: selectionBudget.parse({}) };
  const select = async () =>
    (await plan(indexed, { ...request, agent: "cook", explicit: ["tea"] })).selection.plan;
  return { database, apply, select };
}

test("reads an agent's versions once, however the catalogue moves", async () => {
  const { database, apply, select } = await agentOnOldVersion();
  await select();
  await apply(versioned("bread", 1));
  const { reads } = database;

  expect(await select()).toMatchObject({
    prompt: expect.stringContaining("text of tea 1"),
    warnings: [],
  });
  expect(database.reads).toBe(reads);
});

test("warns while the versions cannot be read, and recovers", async () => {
  const { database, select } = await agentOnOldVersion();

  database.isUp = false;
  expect((await select()).warnings).toContainEqual(expect.stringContaining("not scored"));

  database.isUp = true;
  expect(await select()).toMatchObject({
    prompt: expect.stringContaining("text of tea 1"),
    warnings: [],
  });
});
