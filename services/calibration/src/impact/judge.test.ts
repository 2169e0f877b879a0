import { impactOf, type LoadedSkill, localSource, plainSkill } from "@skillplane/selector";
import { scenarioOf } from "@skillplane/skill-format";
import fc from "fast-check";
import { expect, test } from "vitest";
import { judge } from "./judge.ts";

const skill = (name: string, summary: string) => plainSkill({ name, summary });
const expects = (name: string, message: string, more = {}) =>
  scenarioOf(name, {
    kind: "selection",
    message,
    shouldSelect: true,
    modelLabelled: false,
    ...more,
  });

function stageOf(skills: LoadedSkill[]) {
  const byName = new Map(skills.map((one) => [one.name, one]));
  return {
    get: (name) => byName.get(name),
    replace: (name, one) => (one ? byName.set(name, one) : byName.delete(name)),
    source: () => localSource(byName.values()),
  };
}

const victim = skill("fix-puncture", "Repair a bicycle puncture.");
const bystanders = Array.from({ length: 30 }, (_, at) => skill(`chore-${at}`, "Do a chore."));
const catalogue = [victim, ...bystanders];
const message = "puncture on my mountain trail ride";
const thief = skill("mountain-trail-ride", "Plan a mountain trail ride.");
const passedOf = (verdicts) => verdicts.map(({ passed }) => passed);

test("holds the thief, and not the new version of its victim", () => {
  const versions = [thief, { ...victim, content: "Patch it." }, skill("knit", "Knit socks.")];

  const verdicts = judge(stageOf(catalogue), versions, [expects(victim.name, message)]);

  expect(passedOf(verdicts)).toEqual([false, true, true]);
  expect(verdicts[0].regressions).toMatchObject([{ after: { wonInstead: thief.name } }]);
});

test("holds the thief of a scenario that has become an example", () => {
  const taught = { ...victim, triggers: { ...victim.triggers, examples: [message] } };
  const stage = stageOf([taught, ...bystanders]);

  const verdicts = judge(
    stage,
    [thief, skill("knit", "Knit socks.")],
    [expects(victim.name, message)],
  );

  expect(passedOf(verdicts)).toEqual([false, true]);
});

test("holds each of two thieves that hide behind one another", () => {
  const twin = { ...thief, name: "trail-ride-mountain" };

  const verdicts = judge(stageOf(catalogue), [thief, twin], [expects(victim.name, message)]);

  expect(passedOf(verdicts)).toEqual([false, false]);
});

test("holds a version that takes first place, though the scenario still passes", () => {
  const asked = "repair a bicycle puncture";
  const rival = plainSkill({
    name: "bike-shop",
    summary: "Book a workshop.",
    triggers: { examples: [asked], counterExamples: [], phrases: [] },
  });
  const versions = [rival, skill("knit", "Knit socks.")];

  const verdicts = judge(stageOf(catalogue), versions, [expects(victim.name, asked)]);

  expect(passedOf(verdicts)).toEqual([false, true]);
  expect(verdicts[0].regressions).toMatchObject([
    { after: { verdict: "pass", leader: { name: rival.name } } },
  ]);
});

test("a version that also fires passes, and only its own verdict says so", () => {
  const twin = { ...victim, name: "mend-puncture" };
  const scenarios = [expects(victim.name, "repair a bicycle puncture")];

  const verdicts = judge(stageOf(catalogue), [skill("knit", "Knit socks."), twin], scenarios);

  expect(verdicts).toMatchObject([
    { passed: true, alsoFires: [] },
    { passed: true, alsoFires: [{ skill: twin.name, results: [{}], outOf: 1 }] },
  ]);
});

test("no unrelated skill is held, however it moves the others' scores", () => {
  const messages = [message, "my bicycle is broken", "repair it", "a puncture", "do a repair"];
  const scenarios = messages.map((one) => expects(victim.name, one));
  const unrelated = ["Knit socks.", "File a tax return.", "Do a crossword.", "Tune a violin."];

  for (const summary of unrelated) {
    const verdicts = judge(stageOf(catalogue), [skill("newcomer", summary)], scenarios);
    expect(verdicts).toMatchObject([{ passed: true, regressions: [] }]);
  }
});

test("lists a model-labelled regression, and lets the version pass", () => {
  const scenarios = [expects(victim.name, message, { modelLabelled: true })];

  expect(judge(stageOf(catalogue), [thief], scenarios)).toMatchObject([
    { passed: true, regressions: [{}] },
  ]);
});

test.for([
  ["drops", undefined],
  ["relabels", { shouldSelect: false }],
  ["marks as model-labelled", { modelLabelled: true }],
])("holds a version that %s the scenario that it breaks", ([, label]) => {
  const standing = expects(victim.name, "repair my bicycle");
  const proposed = label ? [{ ...standing, ...label }] : [];

  expect(
    judge(stageOf(catalogue), [skill(victim.name, "Knit socks.")], [standing], proposed),
  ).toMatchObject([{ passed: false, regressions: [{ after: { scenario: standing } }] }]);
});

test("a scenario that a version adds holds a thief only if that version passes", () => {
  const standing = [
    scenarioOf(victim.name, { kind: "render", variables: {}, expected: "Patch it." }),
  ];
  const verdictsWith = (content: string) =>
    judge(
      stageOf([{ ...victim, content: "Patch it." }, ...bystanders]),
      [thief, { ...victim, content }],
      standing,
      [expects(victim.name, message)],
    );

  expect(passedOf(verdictsWith("Patch it. Pump it."))).toEqual([false, true]);
  expect(passedOf(verdictsWith("Buy a new one."))).toEqual([true, false]);
});

test("the versions that pass break nothing together, and each held one names its harm", () => {
  const words = ["kettle", "tyre", "loaf", "violin", "ledger", "comet", "tulip", "anchor"];
  const text = fc.subarray(words, { minLength: 1, maxLength: 4 }).map((some) => some.join(" "));
  const name = fc.constantFrom("ash", "birch", "cedar", "elm", "fir", "oak");
  const skills = fc.uniqueArray(fc.tuple(name, text), { selector: ([first]) => first });
  const cases = fc.uniqueArray(fc.tuple(name, text, fc.boolean()), {
    selector: ([owner, asked]) => owner + asked,
  });

  fc.assert(
    fc.property(skills, skills, cases, (old, added, written) => {
      const [before, versions] = [old, added].map((all) => all.map((one) => skill(...one)));
      const scenarios = written.map(([owner, asked, shouldSelect]) =>
        expects(owner, asked, { shouldSelect }),
      );

      const verdicts = judge(stageOf(before), versions, scenarios);

      const after = localSource([...before, ...versions.filter((_, at) => verdicts[at].passed)]);
      expect(impactOf(localSource(before), after, scenarios).regressions).toEqual([]);
      for (const { passed, regressions } of verdicts) expect(passed).toBe(regressions.length === 0);
    }),
    { seed: 5, numRuns: 100 },
  );
});
