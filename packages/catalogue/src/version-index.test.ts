import fc from "fast-check";
import semver from "semver";
import { expect, test } from "vitest";
import { indexOf } from "./version-index.ts";

const part = fc.integer({ min: 0, max: 2 });
const written = fc
  .tuple(part, part, part, fc.constantFrom("", "", "-alpha", "-rc.1"))
  .map(([major, minor, patch, prerelease]) => `${major}.${minor}.${patch}${prerelease}`);
const bound = fc.oneof(
  fc.tuple(fc.constantFrom("", "^", "~", "<", "<=", ">", ">="), written).map((all) => all.join("")),
  fc.constantFrom("*", "1.x", "<2", "0.1 - 2.0"),
);
const joined = (item, separator) =>
  fc.array(item, { minLength: 1, maxLength: 2 }).map((items) => items.join(separator));
const range = joined(joined(bound, " "), " || ").filter((text) => semver.validRange(text));
const version = fc.record({ semver: written, gated: fc.boolean() });

test("a range gives the highest match, then the highest number, as a full scan would", () => {
  fc.assert(
    fc.property(fc.array(version, { size: "medium" }), range, (versions, wanted) => {
      const scanned = versions
        .filter(({ semver: own, gated }) => !gated && semver.satisfies(own, wanted))
        .sort((a, b) => semver.compare(a.semver, b.semver));

      expect(indexOf(versions).highestIn(wanted)).toBe(scanned.at(-1));
    }),
    { seed: 1, numRuns: 500 },
  );
});
