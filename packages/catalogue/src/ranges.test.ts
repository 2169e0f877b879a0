import { isProblem, parseReference } from "@skillplane/contracts";
import fc from "fast-check";
import semver from "semver";
import { expect, test } from "vitest";
import { resolveVersion } from "./resolve.ts";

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
const range = joined(joined(bound, " "), " || ").filter(
  (text) => parseReference(`a@${text}`).version?.kind === "range",
);
const version = fc.record({ semver: written, gated: fc.boolean() });

test("a range gives the highest match, then the highest number", () => {
  fc.assert(
    fc.property(fc.array(version, { minLength: 1, size: "medium" }), range, (versions, wanted) => {
      const scanned = versions
        .filter(({ semver: own, gated }) => !gated && semver.satisfies(own, wanted))
        .sort((a, b) => semver.compare(a.semver, b.semver));

      const found = resolveVersion({ name: "a", versions }, wanted);

      expect(isProblem(found, "not_found") ? undefined : found).toBe(scanned.at(-1));
    }),
    { seed: 1, numRuns: 500 },
  );
});
