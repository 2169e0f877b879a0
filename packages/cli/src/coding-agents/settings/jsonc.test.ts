import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonc } from "./jsonc.ts";

const withB = (text: string) => jsonc.patch(text, { ...jsonc.parse(text), b: [1] });

test.for([
  ["", '{\n  "b": [\n    1\n  ]\n}\n'],
  ["// Mine", '// Mine\n{\n  "b": [\n    1\n  ]\n}\n'],
  ["{}", '{\n  "b": [\n    1\n  ]\n}'],
  ['{\n "a": [1,2] // a, not b\n}', '{\n "a": [1,2], // a, not b\n "b": [\n  1\n ]\n}'],
  ['{\n "a": 1.0,\n /* end */\n}', '{\n "a": 1.0,\n /* end */\n "b": [\n  1\n ]\n}'],
  ['{"b": 0, "b": [/* last */ 0]}', '{"b": 0, "b": [/* last */ 1]}'],
])("%j keeps its layout and its comments", ([before, after]) => {
  expect(withB(before)).toBe(after);
});

test("a patched text holds exactly what was wanted", () => {
  const key = fc.constantFrom("a", "b", "1", 'say "é"');
  const { settings } = fc.letrec((tie) => ({
    settings: fc.dictionary(key, tie("value"), { noNullPrototype: true }),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(1, null, "// text", "\n"),
      fc.array(tie("value"), { maxLength: 3 }),
      tie("settings"),
    ),
  }));
  fc.assert(
    fc.property(settings, settings, fc.constantFrom("", "\t"), (before, added, indent) => {
      const wanted = { ...before, ...added };
      const patched = jsonc.patch(JSON.stringify(before, null, indent), wanted);

      expect(JSON.parse(patched)).toEqual(wanted);
    }),
    { seed: 1, numRuns: 500 },
  );
});
