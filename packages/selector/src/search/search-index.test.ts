import fc from "fast-check";
import { expect, test } from "vitest";
import { SearchIndex } from "./search-index.ts";

const entry = (name, summary, rest = {}) => ({
  name,
  summary,
  description: summary,
  tags: [],
  category: null,
  ...rest,
});

const SKILLS = [
  entry("debug-test-failure", "Find why a test fails.", { category: "Coding", tags: ["ci"] }),
  entry("test-writer", "Write a test for each query.", { category: "Coding" }),
  entry("review", "Look over a draft."),
  entry("review-review-notes", "Review the review of a review.", { tags: ["review"] }),
  entry("meal-planner", "整理一周的菜单，列出购物清单。"),
  entry("cv", "Polish a résumé.", { description: "Used by recruiting." }),
];

function indexOf(skills) {
  const index = new SearchIndex();
  for (const skill of skills) index.put(skill);
  return index;
}

const names = (query, filter) =>
  indexOf(SKILLS)
    .search(query, filter)
    .map(({ skill }) => skill.name);

test.for([
  ["words in any order", "test debug", "debug-test-failure"],
  ["a prefix", "deb", "debug-test-failure"],
  ["a wrong letter", "debog", "debug-test-failure"],
  ["swapped letters", "dbeug", "debug-test-failure"],
  ["another form of the word", "debugging", "debug-test-failure"],
  ["a tag", "ci", "debug-test-failure"],
  ["some of the words", "debug kubernetes", "debug-test-failure"],
  ["a name in another spelling", "DebugTestFailure", "debug-test-failure"],
  ["Chinese", "购物清单", "meal-planner"],
  ["no accents", "RESUME", "cv"],
  ["the description", "recruiting", "cv"],
])("finds a skill by %s", ([, query, name]) => {
  expect(names(query)).toEqual([name]);
});

test("a skill's own name comes first, with the highest score", () => {
  const [first, second] = indexOf(SKILLS).search("Review");

  expect([first.skill.name, second.skill.name]).toEqual(["review", "review-review-notes"]);
  expect(first.score).toBeGreaterThan(second.score);
});

test("filters ignore case, and hold for a named skill too", () => {
  expect(names("test", { category: "coding", tag: "CI" })).toEqual(["debug-test-failure"]);
  expect(names("review", { category: "coding" })).toEqual([]);
});

test("a blank query lists by name, and one that matches nothing lists nothing", () => {
  expect(names(" ", { category: "Coding" })).toEqual(["debug-test-failure", "test-writer"]);
  expect(names("zebra")).toEqual([]);
  expect(names("?!")).toEqual([]);
});

test("results do not depend on the order of changes", () => {
  const orders = fc.shuffledSubarray(SKILLS, { minLength: SKILLS.length });
  fc.assert(
    fc.property(orders, fc.constantFrom("test", "re", "coding", "a"), (order, query) => {
      const index = indexOf([entry("gone", "A test."), entry("cv", "Test."), ...order]);
      index.remove("gone");

      expect(index.search(query)).toEqual(indexOf(SKILLS).search(query));
    }),
    { seed: 1, numRuns: 50 },
  );
});
