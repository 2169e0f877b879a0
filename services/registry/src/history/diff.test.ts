import { limits } from "@skillplane/contracts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { diffFields } from "./field-diff.ts";
import { TextDiffer } from "./text-diff.ts";

const text = fc.array(fc.constantFrom("a\n", "b\n", "\\\n", "-\r\n", "\n", "c"), { maxLength: 40 });
const linesOf = (whole) => whole.split(/(?<=\n)/).filter(Boolean);

test("hunks number their lines rightly, and turn one text into the other", () => {
  fc.assert(
    fc.property(text, text, (first, second) => {
      const [before, after] = [first.join(""), second.join("")];
      const { hunks } = new TextDiffer().compare(before, after);

      const patched = linesOf(before);
      for (const { newStart, oldLines, lines } of hunks) {
        const whole = (line) => (line.noNewline ? line.text : `${line.text}\n`);
        for (const line of lines) {
          if (line.kind !== "added") expect(linesOf(before)[line.oldNumber - 1]).toBe(whole(line));
          if (line.kind !== "removed") expect(linesOf(after)[line.newNumber - 1]).toBe(whole(line));
        }
        const kept = lines.filter(({ kind }) => kind !== "removed");
        patched.splice(newStart - 1, oldLines, ...kept.map(whole));
      }
      expect(patched.join("")).toBe(after);
    }),
    { seed: 1 },
  );
});

test("a text past the limit has no hunks, and the next one still does", () => {
  const differ = new TextDiffer();

  expect(differ.compare("", "\n".repeat(limits.diffLines))).toEqual({
    hunks: [],
    omitted: "too_large",
  });
  expect(differ.compare("a", "b").hunks).toHaveLength(1);
});

test("fields are compared at any depth, whatever their names", () => {
  const before = { tools: ["a"], contract: { input: { id: "string", same: 1 } } };
  const after = { tools: ["a", "b"], contract: { input: { constructor: "number", same: 1 } } };

  expect(diffFields(before, after)).toEqual([
    { path: ["tools"], before: ["a"], after: ["a", "b"] },
    { path: ["contract", "input", "id"], before: "string" },
    { path: ["contract", "input", "constructor"], after: "number" },
  ]);
});
