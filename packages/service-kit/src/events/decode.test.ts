import { expect, test } from "vitest";
import { z } from "zod";
import { upgrade } from "./decode.ts";

const declarations = {
  Named: {
    summary: "Something got names.",
    schemaVersion: 3,
    data: z.object({ names: z.array(z.string()) }),
    upgrades: { 1: ({ title }) => ({ name: title }), 2: ({ name }) => ({ names: [name] }) },
  },
};

test("takes an old event through each upgrade, and leaves the stored one as it was", () => {
  const stored = { type: "Named", schemaVersion: 1, data: { title: "a" } };

  expect(upgrade(stored, declarations)).toEqual({
    type: "Named",
    schemaVersion: 3,
    data: { names: ["a"] },
  });
  expect(stored.data).toEqual({ title: "a" });
});

test.each([
  ["Named", 4],
  ["Unheard", 1],
])("refuses %s in version %i as a newer release's", (type, schemaVersion) => {
  expect(() => upgrade({ type, schemaVersion, data: {} }, declarations)).toThrow("A newer release");
});
