import fc from "fast-check";
import { expect, test } from "vitest";
import { markMatches } from "./marks.ts";

const matching = (...texts) => ({ reasons: texts.map((matched) => ({ matched, score: 1 })) });
const marked = (message, ...skills) =>
  markMatches(message, skills).flatMap(({ text, skill }) =>
    skill === undefined ? [] : `${text}:${skill}`,
  );

test("marks whole words, in any letter case, for the skill that gained most from them", () => {
  const marks = marked(
    "Test the latest C++ café (test)",
    { reasons: [{ matched: "test", score: 2 }] },
    matching("café, test"),
  );

  expect(marks).toEqual(["Test:0", "café:1", "test:0"]);
});

test("leaves a word that counted against the skill unmarked", () => {
  expect(marked("iced tea", { reasons: [{ matched: "iced", score: -1 }] })).toEqual([]);
});

test("the segments always spell the message", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), fc.string(), (message, other) => {
      const segments = markMatches(message, [matching(message.slice(0, 4), other)]);

      expect(segments.map(({ text }) => text).join("")).toBe(message);
    }),
    { seed: 1 },
  );
});
