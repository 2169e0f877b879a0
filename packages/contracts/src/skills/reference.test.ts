import fc from "fast-check";
import { expect, test } from "vitest";
import { Problem } from "../problem.ts";
import { deriveName } from "./name.ts";
import { exactReference, parseReference } from "./reference.ts";

const SEEDED = { seed: 1, numRuns: 3000 };

const fragment = fc.constantFrom(
  ...["pdf", "PDF Tools", "@", ":", "sha256:", "f".repeat(64), "latest", "__proto__"],
  ...["v", "0", "1", "1.2.3", "9".repeat(30), ".", "-", "+", "^", "~", ">=", "||", "*", "x"],
  ...[" ", "\n", "\0", "\uFEFF", "\uD800"],
);
const written = fc
  .array(fc.oneof({ arbitrary: fragment, weight: 5 }, fc.string({ unit: "binary", maxLength: 3 })))
  .map((parts) => parts.join(""));
const spelling = written.filter((text) => !/[@:]/.test(text) && deriveName(text) !== "");

test("any text gives a derived name, or a refusal that shows how to write one", () => {
  fc.assert(
    fc.property(written, (text) => {
      const parsed = parseReference(text);

      if (parsed instanceof Problem) expect(parsed.message).toContain("Write name, name@3");
      else expect(deriveName(parsed.name) || undefined).toBe(parsed.name);
    }),
    SEEDED,
  );
});

test("a version reads back as itself, when it is written as it was parsed", () => {
  fc.assert(
    fc.property(written, (selector) => {
      const parsed = parseReference(`pdf@${selector}`);
      if (parsed instanceof Problem) return;

      const { kind } = parsed.version;
      expect(parseReference(`pdf@${parsed.version[kind]}`)).toEqual(parsed);
    }),
    SEEDED,
  );
});

test("every spelling of a name takes a number, and a semver after either mark", () => {
  const part = fc.nat(1000);
  fc.assert(
    fc.property(spelling, fc.tuple(part, part, part), (text, [number, minor, patch]) => {
      const name = deriveName(text);
      const semver = `${number}.${minor}.${patch}`;

      expect(parseReference(text)).toEqual({ name });
      expect(parseReference(exactReference(text, number))).toEqual({
        name,
        version: { kind: "number", number },
      });
      for (const mark of ["@", ":", "@v"]) {
        expect(parseReference(text + mark + semver)).toEqual({
          name,
          version: { kind: "semver", semver },
        });
      }
    }),
    { ...SEEDED, numRuns: 500 },
  );
});
