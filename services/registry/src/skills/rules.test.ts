import { expect, test } from "vitest";
import { decided, given } from "../testing/given.ts";
import { archive, publish, revise, seed } from "./rules.ts";
import { assignSemver } from "./semver.ts";

const statedDetails = { description: "Tea.", tags: [], category: null, owner: null };
const draft = (digest, cause = "import") => ({ name: "tea", digest, cause, statedDetails });
const typesOf = (decision) => decision.map(({ type }) => type);

const imported = (skill) => publish(skill, { draft: draft("a") });
const seeded = (skill) => seed(skill, draft("a", "seed"));
const edited = (skill) => revise(skill, { draft: draft("b", "edit"), details: {} });
const archived = (skill) => archive(skill);

test("a new skill is registered, versioned and made current in one decision", () => {
  expect(typesOf(decided(undefined, imported))).toEqual([
    "SkillRegistered",
    "SkillVersioned",
    "SkillLabelled",
  ]);
});

test("repeats change nothing", () => {
  expect(imported(given(imported))).toEqual([]);
  expect(edited(given(imported, edited))).toEqual([]);
  expect(archived(given(imported, archived))).toEqual([]);
});

test("other files under a taken name need a merge, and an active skill", () => {
  const other = { draft: draft("b") };

  expect(publish(given(imported), other)).toMatchObject({ code: "name_taken" });
  const merged = (skill) => publish(skill, { ...other, merge: true });
  expect(decided(given(imported), merged)[0].data.number).toBe(2);
  expect(publish(given(imported, archived), { ...other, merge: true }).code).toBe("archived");
});

test("a new release updates a built-in skill only if nobody touched it", () => {
  const release = draft("c", "seed");

  expect(typesOf(seed(given(seeded), release))).toContain("NewVersion");
  for (const skill of [given(seeded, edited), given(seeded, archived), given(imported)]) {
    expect(seed(skill, release)).toEqual([]);
  }
});

test.for([
  [undefined, [], "1.0.0"],
  ["1.10", [], "1.10.0"],
  ["v2", ["1.0.0"], "2.0.0"],
  ["2.0.0-rc.1", [], "2.0.0-rc.1"],
  ["1.0", ["1.0.0", "2.0.0", "2.0.0+3"], "1.0.0+4"],
  [undefined, ["1.0.0", "2.0.0", "2.0.0+3"], "2.0.0+4"],
  ["newest", ["1.0.0"], "1.0.0+2"],
])("declaring %s after %j gives %s", ([declared, earlier, expected]) => {
  expect(assignSemver(declared, earlier)).toBe(expected);
});
