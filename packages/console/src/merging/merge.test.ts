import fc from "fast-check";
import { expect, test } from "vitest";
import { type Choice, Merge } from "./merge.ts";

/** The result of a merge that has one conflict, given each choice. */
function resolved<Value>(combine: (merge: Merge) => Value, choice: Choice): Value {
  const open = new Merge();
  combine(open);
  expect(open).toMatchObject({ conflicts: [expect.anything()], isResolved: false });
  const merge = new Merge({ [open.conflicts[0].id]: choice });
  const value = combine(merge);
  expect(merge.isResolved).toBe(true);
  return value;
}

test("edits of different lines are all kept, even of neighbouring ones", () => {
  const editors = fc.array(fc.constantFrom("nobody", "mine", "theirs"), { maxLength: 30 });
  fc.assert(
    fc.property(editors, (lines) => {
      const textBy = (...sides: string[]) =>
        lines.map((by, n) => `Step${n} is ${sides.includes(by) ? by : "old"}${n}.`).join("\n");
      const merge = new Merge();

      const sides = { base: textBy(), mine: textBy("mine"), theirs: textBy("theirs") };

      expect(merge.text("Text", sides)).toBe(textBy("mine", "theirs"));
      expect(merge.conflicts).toEqual([]);
    }),
    { seed: 1 },
  );
});

test("edits of different words in one line are both kept", () => {
  const sides = {
    base: "Steep green tea for two minutes.",
    mine: "Steep white tea for two minutes.",
    theirs: "Steep green tea for three minutes.",
  };

  expect(new Merge().text("Text", sides)).toBe("Steep white tea for three minutes.");
});

test.for<[Choice, string]>([
  ["mine", "Boil it.\n\nWait 2 minutes.\n\nPour it."],
  ["theirs", "Boil it.\n\nWait 3 minutes.\n\nPour it."],
  ["both", "Boil it.\n\nWait 3 minutes.\nWait 2 minutes.\n\nPour it."],
])("only the line that both changed takes the choice of %s", ([choice, text]) => {
  const sides = {
    base: "Boil.\n\nWait 1 minutes.\n\nPour.",
    mine: "Boil it.\n\nWait 2 minutes.\n\nPour.",
    theirs: "Boil.\n\nWait 3 minutes.\n\nPour it.",
  };

  expect(resolved((merge) => merge.text("Text", sides), choice)).toBe(text);
});

test("a line that one side removed and the other changed is a conflict", () => {
  const sides = { base: "a\nb c\nd", mine: "a\nd", theirs: "a\nb x\nd" };

  expect(resolved((merge) => merge.text("Text", sides), "mine")).toBe("a\nd");
});

test("a list takes the additions and removals of both sides", () => {
  const sides = { base: ["a", "b", "c"], mine: ["b", "c", "x"], theirs: ["a", "b", "y"] };

  expect(new Merge().list("List", sides)).toEqual(["b", "y", "x"]);
});

test("two forms of one item are a conflict", () => {
  const sides = { base: ["pdf"], mine: ["pdf@1", "csv"], theirs: ["pdf@2"] };
  const combine = (merge: Merge) => merge.list("List", sides, (item) => item.split("@")[0]);

  expect(resolved(combine, "theirs")).toEqual(["pdf@2", "csv"]);
});

test("a choice does not hold once the other side has changed again", () => {
  const first = new Merge();
  first.value("Owner", { base: "", mine: "ada", theirs: "bo" });
  const second = new Merge({ [first.conflicts[0].id]: "mine" });

  second.value("Owner", { base: "", mine: "ada", theirs: "cy" });

  expect(second.isResolved).toBe(false);
});
