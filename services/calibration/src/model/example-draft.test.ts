import { expect, test } from "vitest";
import { draftFrom } from "./example-draft.ts";

const given = { examples: ["cuppa?"], shouldSelect: ["steep oolong"], shouldNot: ["brew ale"] };

test("a message counts once, so no scenario repeats an example or has both labels", () => {
  const draft = draftFrom({
    examples: [" cuppa? ", "Cuppa"],
    shouldSelect: ["CUPPA!", "steep oolong"],
    shouldNot: ["steep  oolong.", "brew ale"],
  });

  expect(draft).toEqual(given);
});

test("what the registry would refuse is dropped, and the rest is kept", () => {
  const unusable = ["", "a\0b", "\ud800", "x".repeat(801), `use ghp_${"a1B2c3D4e5F6".repeat(3)}`];

  expect(draftFrom({ ...given, examples: [...unusable, "cuppa?"] })).toEqual(given);
});

test("no more than eight examples are kept", () => {
  const examples = Array.from({ length: 30 }, (_, index) => `cup ${index}`);

  expect(draftFrom({ ...given, examples }).examples).toEqual(examples.slice(0, 8));
});

test.for([{ examples: [" "] }, { shouldSelect: ["cuppa?"] }])(
  "an answer with %j is of no use",
  (part) => {
    expect(() => draftFrom({ ...given, ...part })).toThrow("no examples, or no other message");
  },
);
