import { scenarioOf } from "@skillplane/skill-format";
import { expect, test } from "vitest";
import { localSource, plainSkill } from "../planning/local.ts";
import { compareCatalogues, planComparison } from "./comparison.ts";

const tea = plainSkill({ name: "brew-tea", summary: "Brew tea, and steep oolong." });
const twin = plainSkill({ name: "make-tea", summary: "Make tea, and steep oolong." });
const bike = plainSkill({ name: "fix-puncture", summary: "Repair a bicycle puncture." });
const wants = ({ name }, message: string) =>
  scenarioOf(name, { kind: "selection", message, shouldSelect: true, modelLabelled: false });
const steep = wants(tea, "steep oolong tea");
const repair = wants(bike, "repair my bicycle puncture");

function compare(before, after, { renames = {}, scenarios = [steep, repair], ...change } = {}) {
  const names = new Set(after.map(({ name }) => name));
  const successors = before
    .map(({ name }) => [name, renames[name] ?? name])
    .filter(([, successor]) => names.has(successor));
  const plan = planComparison(
    {
      before: [steep, repair],
      after: scenarios,
      successors: new Map(successors),
      changed: new Set(after.filter((skill) => !before.includes(skill)).map(({ name }) => name)),
      ...change,
    },
    scenarioOf,
  );
  return compareCatalogues(plan, localSource(before), () => ({
    source: localSource(after),
    skills: after,
  }));
}

const NO_CHANGES = { regressions: [], fixes: [], alsoFires: [] };

test("no change finds nothing, not even the rivals that were there before", () => {
  expect(compare([tea, twin, bike], [tea, twin, bike])).toMatchObject({
    totals: { scenarios: 2, passed: 2, offered: 0 },
    changes: NO_CHANGES,
    overlaps: [],
  });
});

test("a new twin also fires, and is listed with its rival", () => {
  expect(compare([tea, bike], [tea, twin, bike])).toMatchObject({
    changes: { regressions: [], alsoFires: [{ skill: twin.name, results: [{ scenario: steep }] }] },
    overlaps: [{ skills: [twin.name, tea.name] }],
  });
});

test("a renamed skill takes its scenarios along, and does not newly fire on others'", () => {
  const [newTea, newTwin] = [tea, twin].map((one) => ({ ...one, name: `team-${one.name}` }));
  const moved = wants(newTea, steep.message);

  const comparison = compare([tea, twin, bike], [newTea, newTwin, bike], {
    renames: { [tea.name]: newTea.name, [twin.name]: newTwin.name },
    scenarios: [moved, repair],
  });

  expect(comparison).toMatchObject({ changes: NO_CHANGES, removed: [], dropped: [] });
  expect(comparison.results[0]).toMatchObject({ scenario: moved, rivals: [newTwin.name] });
});

test("the scenarios of a deleted skill are counted, and not run", () => {
  expect(compare([tea, bike], [bike], { scenarios: [repair] })).toMatchObject({
    totals: { scenarios: 1 },
    changes: NO_CHANGES,
    dropped: [{ skill: tea.name, scenarios: 1 }],
  });
});

test.for([
  [false, 1],
  [true, 0],
])("with allowRemoved %s, a broken and removed scenario is %i regressions", ([allow, count]) => {
  const broken = plainSkill({ name: tea.name, summary: "Knit socks.", implicit: false });

  const { changes, removed } = compare([tea, bike], [broken, bike], {
    scenarios: [repair],
    allowRemoved: allow,
  });

  expect(changes.regressions).toHaveLength(count);
  expect(removed).toEqual([steep]);
});
