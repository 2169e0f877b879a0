import fc from "fast-check";
import { expect, test } from "vitest";
import { JsonMeter, parseJson } from "./json.ts";
import { limits } from "./limits.ts";

const bytesOf = (text: string) => new TextEncoder().encode(text);
const countOf = (value: unknown): number =>
  typeof value === "object" && value !== null
    ? Object.values(value).reduce((sum: number, child) => sum + countOf(child), 1)
    : 1;

test("counts values exactly, whatever the strings and the spacing hold", () => {
  const tricky = fc.string({ unit: fc.constantFrom(...'"\\,[]{} é') });
  const values = fc.tuple(fc.jsonValue(), fc.dictionary(tricky, fc.array(tricky)));
  fc.assert(
    fc.property(values, fc.constantFrom(0, 2), (value, indent) => {
      const text = JSON.stringify(value, null, indent).replaceAll("[]", "[ ]");
      const count = countOf(JSON.parse(text));

      expect(parseJson(bytesOf(text), count)).toEqual(JSON.parse(text));
      expect(() => parseJson(bytesOf(text), count - 1)).toThrow(`${count - 1} JSON values`);

      const fitsByteByByte = (limit: number) => {
        const meter = new JsonMeter(limit);
        return bytesOf(text).every((byte) => !meter.read(Uint8Array.of(byte)));
      };
      expect([count - 1, count].map(fitsByteByByte)).toEqual([false, true]);
    }),
    { seed: 1 },
  );
});

test("refuses too many values without parsing them", () => {
  const cutShort = `[${"{},".repeat(limits.jsonValues)}`;

  expect(() => parseJson(bytesOf(cutShort))).toThrow(`${limits.jsonValues} JSON values`);
});

test("takes nesting up to the limit", () => {
  const nested = (depth: number) => bytesOf("[".repeat(depth) + "]".repeat(depth));

  expect(parseJson(nested(limits.nestingDepth))).toHaveLength(1);
  expect(() => parseJson(nested(limits.nestingDepth + 1))).toThrow("levels of JSON nesting");
});
