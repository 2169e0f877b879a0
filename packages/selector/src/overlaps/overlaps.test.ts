import { expect, test } from "vitest";
import { plainSkill } from "../planning/local.ts";
import { findOverlaps, overlapsOf, overlapsOfSome } from "./overlaps.ts";

const skill = (name, summary, more = {}) => plainSkill({ name, summary, ...more });
const notes = skill("release-notes", "Write release notes and a changelog from merged changes.");
const changelog = skill("changelog", "Keep a changelog with notes on each release.");
const tea = skill("brew-tea", "Brew green tea. Do not use for a changelog or release notes.");

test("names the pair that competes and its words, in any order of skills", () => {
  const overlaps = findOverlaps([notes, tea, changelog]);

  expect(overlaps).toMatchObject([{ skills: ["changelog", "release-notes"] }]);
  expect(overlaps[0].words.toSorted()).toEqual(["changelog", "notes", "release"]);
  expect(findOverlaps([changelog, tea, notes])).toEqual(overlaps);
});

test("does not name the words that every summary starts with", () => {
  const others = Array.from({ length: 12 }, (_, n) => skill(`other${n}`, `Use when topic${n}.`));
  const rivals = ["keep", "write"].map((verb) =>
    skill(`${verb}-changelog`, "Use when a changelog lacks a release."),
  );

  const [{ words }] = overlapsOf(rivals[0], [...others, ...rivals]);

  expect(words.toSorted()).toEqual(["changelog", "lacks", "release"]);
});

test("a skill that is selected only by name competes with none", () => {
  expect(findOverlaps([notes, { ...changelog, implicit: false }])).toEqual([]);
});

test("a draft is compared with the others, not with its own earlier version", () => {
  const draft = { ...tea, summary: changelog.summary };

  const rivals = overlapsOf(draft, [notes, tea, changelog]).map(({ skills }) => skills[1]);

  expect(rivals).toEqual(["changelog", "release-notes"]);
});

test("each of many near copies is reported, but not every pair of them", () => {
  const copies = Array.from({ length: 300 }, (_, n) =>
    skill(`changelog-${n % 7}-x${n}`, notes.summary),
  );
  const others = Array.from({ length: 1200 }, (_, n) => skill(`other${n}`, `Topic${n}.`));

  const overlaps = findOverlaps([...copies, ...others]);

  expect(new Set(overlaps.flatMap(({ skills }) => skills)).size).toBe(copies.length);
  expect(overlaps.length).toBeLessThanOrEqual(10 * copies.length);
});

test("lists only the named skills' rivals, and a pair of them once", () => {
  const moreTea = skill("green-tea", "Brew green tea in a pot.");
  const all = [notes, changelog, tea, moreTea];
  const pairsOf = (...names) => overlapsOfSome(new Set(names), all).map(({ skills }) => skills);

  expect(pairsOf(notes.name)).toEqual([[notes.name, changelog.name]]);
  expect(pairsOf(notes.name, changelog.name)).toEqual([[changelog.name, notes.name]]);
  expect(pairsOf()).toEqual([]);
});

test("finds them also when too many skills are named to compare every pair", () => {
  const others = Array.from({ length: 750 }, (_, n) => skill(`other${n}`, `Topic${n}.`));
  const names = new Set([notes, ...others].map(({ name }) => name));

  expect(overlapsOfSome(names, [notes, changelog, tea, ...others])).toContainEqual(
    expect.objectContaining({ skills: [notes.name, changelog.name] }),
  );
});
