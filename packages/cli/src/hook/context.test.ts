import { expect, test } from "vitest";
import { contextOf } from "./context.ts";
import { CONTEXT_CHARACTERS } from "./protocol.ts";

const shortlist = ["a", "b", "c", "d", "e"].map((name) => ({
  name,
  ref: `${name}@1`,
  summary: `${"Long. ".repeat(160)}The end.`,
}));

function contextWith(promptLength: number) {
  const selected = promptLength > 0 ? [{ name: "tea" }] : [];
  return contextOf({
    plan: { selected, prompt: "p".repeat(promptLength), shortlist },
    whereIs: () => "here",
    howToLoad: () => "Load it so.",
  });
}

test("offers a shortlist whole when nothing is loaded", () => {
  const context = contextWith(0);

  expect(context.match(/The end\./g)).toHaveLength(5);
  expect(context).toContain("Load it so.");
  expect(context).not.toContain("apply to this request");
});

test.each([
  [7000, 5],
  [9000, 5],
  [9500, 2],
  [9900, 0],
])(
  "beside a prompt of %i characters, keeps all of that and offers the best %i",
  (length, count) => {
    const context = contextWith(length);

    expect(context.length).toBeLessThanOrEqual(CONTEXT_CHARACTERS);
    expect(context).toContain("p".repeat(length));
    expect(context.match(/\w@1/g) ?? []).toEqual(shortlist.slice(0, count).map(({ ref }) => ref));
  },
);
