import { expect, test } from "vitest";
import { z } from "zod";
import { breaks, declarations, fileOf, readRecorded, schemaOf } from "./event-schemas.ts";

const recorded = readRecorded();

test.each(Object.entries(declarations))("%s has its recorded schema", (type, declaration) => {
  const file = fileOf(type, declaration.schemaVersion);

  expect(schemaOf(declaration.data), "Run `npm run record:events`").toEqual(
    recorded.find((snapshot) => snapshot.file === file)?.schema,
  );
});

test("every event that was ever stored is still declared, with an upgrade if it is old", () => {
  const unreadable = recorded.filter(({ type, version }) => {
    const { schemaVersion = 0, upgrades = {} } = declarations[type] ?? {};
    const steps = Array.from({ length: schemaVersion - version }, (_, index) => version + index);
    return version > schemaVersion || steps.some((step) => !upgrades[step]);
  });

  expect(unreadable.map(({ file }) => file)).toEqual([]);
});

const item = z.object({ kind: z.enum(["a", "b"]) });
const before = z.object({ name: z.string(), note: z.string().optional(), items: z.array(item) });

test.each([
  ["an optional field", before.extend({ more: z.int().optional() }), []],
  ["a description", before.extend({ name: z.string().describe("Its name.") }), []],
  [
    "an enum value",
    before.extend({ items: z.array(z.object({ kind: z.enum(["a", "b", "c"]) })) }),
    [],
  ],
  ["a required field", before.extend({ more: z.int() }), ["data.more"]],
  ["a field with a default", before.extend({ more: z.int().default(1) }), ["data.more"]],
  ["a field made required", before.extend({ note: z.string() }), ["data.note"]],
  ["a field removed", before.omit({ note: true }), ["data.note"]],
  ["another type", before.extend({ name: z.int() }), ["data.name"]],
  ["a new bound", before.extend({ name: z.string().max(9) }), ["data.name"]],
  [
    "a lost enum value",
    before.extend({ items: z.array(z.object({ kind: z.enum(["a"]) })) }),
    ["data.items[].kind"],
  ],
])("tells whether %s breaks stored events", (_change, after, places) => {
  expect([...new Set(breaks(schemaOf(before), schemaOf(after)))]).toEqual(places);
});
