import { PurgedBlobs } from "@skillplane/event-store";
import { plainSkill } from "@skillplane/selector";
import { expect, test } from "vitest";
import { IndexedCatalogue } from "./index.ts";

const details = { description: "", tags: [], category: null, owner: null };

function versioned(name: string, number: number) {
  const fields = plainSkill({ name, summary: `About ${name}.` });
  const version = { name, number, semver: `${number}.0.0`, fields, files: [] };
  return [
    ...(number === 1 ? [{ type: "SkillRegistered", data: { name, details } }] : []),
    { type: "SkillVersioned", data: { ...version, contentDigest: `${name}@${number}` } },
    { type: "SkillLabelled", data: { name, label: "current", number } },
  ];
}

const purgeOfSecondTea = [
  { type: "SkillLabelled", data: { name: "tea", label: "current", number: 1 } },
  { type: "SkillVersionPurged", data: { name: "tea", number: 2, reason: "" } },
];

function catalogueWithout(...purged: string[]) {
  const indexed = new IndexedCatalogue("t", {
    withBytes: async (_, entries) => {
      if (entries.some(({ digest }) => purged.includes(digest))) throw new PurgedBlobs(purged);
      return entries.map((entry) => ({ ...entry, bytes: Buffer.from(entry.digest) }));
    },
  });
  let count = 0;
  const apply = (events) =>
    indexed.apply(events.map((event) => ({ ...event, id: String(++count), metadata: {} })));
  return { indexed, apply, refs: () => indexed.byName().map(({ ref }) => ref) };
}

test("a follower that is behind gets past a version whose files are already purged", async () => {
  const { apply, refs } = catalogueWithout("tea@2");

  await apply([...versioned("tea", 1), ...versioned("tea", 2), ...versioned("bike", 1)]);
  expect(refs()).toEqual(["bike@1"]);

  await apply(purgeOfSecondTea);
  expect(refs()).toEqual(["bike@1", "tea@1"]);
});

test("a purged version's content leaves memory", async () => {
  const { indexed, apply } = catalogueWithout();
  await apply([...versioned("tea", 1), ...versioned("tea", 2)]);

  await apply(purgeOfSecondTea);

  expect(indexed.inMemory({ name: "tea", ref: "tea@2" })).toBeUndefined();
});
