import { foldSkill, gatedVersions, latestVersion } from "@skillplane/catalogue";
import { DEFAULT_POLICY, Problem } from "@skillplane/contracts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { eventsOf, override, releasePassed } from "../gate/rules.ts";
import { holdCurrent, releaseCurrent, setLabel } from "../labels/rules.ts";
import { published, reached, rolledBack } from "../testing/given.ts";
import { approve, reject } from "./rules.ts";

/** The skill after each person's command, under a policy. A refused command changes nothing. */
function after(policy, ...steps) {
  const history = [];
  for (const [person, command] of steps) {
    const skill = foldSkill(history);
    const proposal = command(skill, person);
    if (proposal instanceof Problem) continue;
    const events = eventsOf(skill, proposal, { ...DEFAULT_POLICY, ...policy });
    const metadata = { actor: person, tokenId: person };
    history.push(...events.map((event) => ({ ...event, metadata })));
  }
  return foldSkill(history);
}

const onVersion = (number, rule) => (skill, person) => {
  const version = skill.versions[number - 1];
  return version ? rule({ skill, version }, person) : [];
};
const approved = (number) =>
  onVersion(number, (resolved, tokenId) => approve({ tokenId, creatorIds: [] }, resolved));
const rejected = (number) => onVersion(number, (resolved) => reject(resolved, "No."));
const checked = (number) => (skill) => releasePassed(skill, [number], "check");
const first = ["ada", published("1.0.0")];

test("the last of the approvals releases a version, and a repeated one does not count", () => {
  const steps = [first, ["bo", approved(1)], ["bo", approved(1)], ["ada", approved(1)]];
  expect(reached(after({ approvals: 2 }, ...steps), "tea")).toBeUndefined();
  expect(reached(after({ approvals: 2 }, ...steps, ["cy", approved(1)]), "tea")).toBe(1);
});

test("with the gate on, only a check that follows the approvals releases", () => {
  const policy = { approvals: 1, releaseGate: true };
  const steps = [first, ["server", checked(1)], ["bo", approved(1)]];
  expect(reached(after(policy, ...steps), "tea")).toBeUndefined();
  expect(reached(after(policy, ...steps, ["server", checked(1)]), "tea")).toBe(1);
});

test("a rejection ends the wait, until an admin overrides it", () => {
  const steps = [first, ["bo", approved(1)], ["ada", published("1.1.0")], ["bo", rejected(2)]];
  const skill = after({ approvals: 1 }, ...steps, ["cy", approved(2)], ["server", checked(2)]);
  expect([reached(skill, "tea"), latestVersion(skill).number]).toEqual([1, 1]);
  expect(gatedVersions({ skills: new Map([["tea", skill]]) })).toEqual([]);

  const overridden = onVersion(2, ({ skill, version }) => override(skill, version, "Urgent."));
  const released = after({ approvals: 1 }, ...steps, ["admin", overridden]);
  expect([reached(released, "tea"), latestVersion(released).number]).toEqual([2, 2]);
});

test("whatever people do, no files serve that enough others have not approved", () => {
  const number = fc.integer({ min: 1, max: 4 });
  const labelled = (at) =>
    onVersion(at, ({ skill, version }) => setLabel(skill, "current", version));
  const command = fc.oneof(
    number.map((minor) => published(`1.${minor}.0`)),
    { arbitrary: number.map(approved), weight: 4 },
    number.map(rejected),
    number.map(checked),
    number.map(labelled),
    fc.option(number.map(String), { nil: undefined }).map(rolledBack),
    fc.constantFrom((skill) => holdCurrent(skill, undefined), releaseCurrent),
  );
  const steps = fc.array(fc.tuple(fc.constantFrom("ada", "bo", "cy"), command), {
    minLength: 10,
    maxLength: 30,
  });
  const policy = fc.record({
    approvals: fc.integer({ min: 1, max: 2 }),
    releaseGate: fc.boolean(),
  });
  let released = 0;

  fc.assert(
    fc.property(policy, steps, (policy, steps) => {
      const { versions } = after(policy, first, ...steps);
      const isApproved = ({ approval, author }) =>
        new Set(approval?.approvals.map(({ by }) => by).filter((by) => by !== author)).size >=
          policy.approvals && !approval.rejection;
      const digests = versions.filter(isApproved).map(({ digest }) => digest);
      for (const version of versions.filter(({ gated }) => !gated)) {
        expect(digests).toContain(version.digest);
        released++;
      }
    }),
    { seed: 15, numRuns: 300 },
  );
  expect(released).toBeGreaterThan(100);
});
