import fc from "fast-check";
import { expect, test } from "vitest";
import { termOf } from "./term.ts";
import { splitWords } from "./words.ts";

const spellings = (text) => splitWords(text).map(({ start, end }) => text.slice(start, end));

test.for([
  ["C++, C# and a+b #1", ["C++", "C#", "and", "a", "b", "1"]],
  ["snake_case—naïve 🥬 Привет", ["snake", "case", "naïve", "Привет"]],
  ["用PDF整理菜单", ["用", "PDF", "整理", "理菜", "菜单"]],
  ["資料をレビュー", ["資料", "を", "レビ", "ビュ", "ュー"]],
])("%j is split into its words", ([text, words]) => {
  expect(spellings(text)).toEqual(words);
});

test.for([
  ["Queries", "query"],
  ["LLMs", "llm"],
  ["GPUs", "gpu"],
  ["Straße", "STRASSE"],
  ["ＡＰＩｓ", "api"],
])("%s is the same term as %s", ([a, b]) => {
  expect(termOf(a)).toBe(termOf(b));
});

test("the quick reading of ASCII agrees with the plain definition of a word", () => {
  const unit = fc.constantFrom(..."abEs1 .-é\u0301𐐀😀’");
  fc.assert(
    fc.property(fc.string({ unit, size: "medium" }), (text) => {
      const words = text.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];

      expect(splitWords(text).map(({ term }) => term)).toEqual(words.map(termOf));
    }),
    { seed: 1, numRuns: 500 },
  );
});
