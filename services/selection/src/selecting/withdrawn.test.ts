import { foldSkill } from "@skillplane/catalogue";
import { expect, test } from "vitest";
import { withdrawalWarnings, withoutWithdrawn } from "./withdrawn.ts";

const made = (number, more = {}) => [
  "SkillVersioned",
  { number, semver: `${number}.0.0`, ...more },
];
const labelled = (label, number) => ["SkillLabelled", { label, number }];

/** What becomes of a conversation that holds `ref` in every way, after `tea@2` served and these. */
function after(ref, ...history) {
  const events = [["SkillRegistered", {}], made(1), made(2), labelled("current", 2), ...history];
  const skill = foldSkill(
    events.map(([type, data]) => ({ type, data: { name: "tea", ...data }, metadata: {} })),
  );
  return withoutWithdrawn({ get: () => skill }, { pinned: [ref], carry: [ref], kept: [ref] });
}

const renewed = { pinned: ["tea"], carry: ["tea"], kept: [] };

test("a purged version gives way to the one that serves, if any does", () => {
  const purged = ["SkillVersionPurged", { number: 2 }];

  const { refs, withdrawn } = after("tea@2", made(3), labelled("current", 3), purged);

  expect(refs).toEqual(renewed);
  expect(withdrawalWarnings(withdrawn, [{ name: "tea", ref: "tea@3" }])).toEqual([
    "tea@2 was purged, so tea@3 takes its place.",
  ]);
  expect(withdrawalWarnings(withdrawn, [])).toEqual(["tea@2 was purged, so it was left out."]);
});

test("a label is no way to hold on to what a rollback left behind", () => {
  const rolledBack = [labelled("production", 2), made(3, { restores: 1 }), labelled("current", 3)];

  expect(after("tea@production", ...rolledBack).refs).toEqual(renewed);
});

test("a version stays through a newer one, a gated rollback, and a rollback under a hold", () => {
  expect(after("tea@2", made(3), labelled("current", 3)).withdrawn).toEqual([]);
  expect(after("tea@2", made(3, { restores: 1, gated: true })).withdrawn).toEqual([]);
  expect(after("tea@2", made(3, { restores: 1 })).withdrawn).toEqual([]);
});

test("a version that was asked for ahead of `current` stays", () => {
  expect(after("tea@3", made(3)).withdrawn).toEqual([]);
});
