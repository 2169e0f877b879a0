import { whatChanged } from "@skillplane/contracts";
import { scenarioOf } from "@skillplane/skill-format";
import { describe, expect, test } from "vitest";
import { skillTexts } from "../meaning/texts.ts";
import { localSource, localSources } from "../planning/local.ts";
import { indexed } from "../testing/ranking.ts";
import { vectorsByTopic } from "../testing/vectors.ts";
import { impactOf } from "./changes.ts";
import { runScenario } from "./run.ts";

const says = (skill, message, shouldSelect = true) =>
  scenarioOf(skill, { kind: "selection", message, shouldSelect, modelLabelled: false });
const bike = (triggers) => indexed("fix-puncture", "Repair a bicycle puncture.", triggers);
const chores = Array.from({ length: 30 }, (_, at) => indexed(`chore-${at}`, "Do a chore."));
const catalogue = (...skills) => localSource([...chores, ...skills]);

const ASKED = "puncture on my mountain trail ride";
const JARGON = "got a snakebite again";
const thief = indexed("mountain-trail-ride", "Plan a mountain trail ride.");

describe("a scenario that is its skill's example", () => {
  test("passes, and is marked if nothing else would save it", () => {
    const source = catalogue(bike({ examples: [ASKED, "Got a  Snakebite again!"] }));

    expect(runScenario(source, says("fix-puncture", JARGON))).toMatchObject({
      verdict: "pass",
      outcome: "loaded",
      savedByExample: true,
      withoutExample: { verdict: "fail", outcome: "missed" },
    });
    const safe = runScenario(source, says("fix-puncture", ASKED));
    expect(safe.withoutExample.verdict).toBe("pass");
    expect(safe).not.toHaveProperty("savedByExample");
  });

  test.for([
    ["words", undefined],
    ["meaning", vectorsByTopic([/puncture|snakebite/])],
  ])("by %s, fares without it as in a catalogue that never had it", ([, vectors]) => {
    const others = ["another snakebite", ASKED];
    const taught = bike({ examples: [JARGON, ...others] });
    const scenario = says(taught.name, JARGON);
    const never = localSource([...chores, thief, bike({ examples: others })], vectors);
    const { scenario: _, ...expected } = runScenario(never, scenario);

    for (const source of [
      localSource([...chores, thief, taught], vectors),
      localSources([...chores, bike()], vectors)([taught, thief]),
    ]) {
      const first = runScenario(source, scenario);

      expect(first.withoutExample).toEqual(expected);
      expect(source.view.get(taught.name)).toBe(taught);
      expect(runScenario(source, scenario)).toEqual(first);
    }
  });

  test("needs no further vector, however many examples there are", () => {
    const skill = bike({ examples: Array.from({ length: 70 }, (_, at) => `snakebite ${at}`) });
    const known = new Set(skillTexts(skill));
    const all = vectorsByTopic([/snakebite/]);
    const source = localSource([skill], (text) => (known.has(text) ? all(text) : undefined));

    const { score, withoutExample } = runScenario(source, says(skill.name, "snakebite 0"));

    expect(withoutExample.score).toBeLessThan(score - 1);
  });
});

test("so is a scenario that only its counter-example saves", () => {
  const message = "repair a puncture in a bicycle poster";
  const source = catalogue(bike({ counterExamples: [message] }));

  expect(runScenario(source, says("fix-puncture", message, false))).toMatchObject({
    verdict: "pass",
    savedByExample: true,
    withoutExample: { outcome: "loaded" },
  });
});

test("any other scenario is run once, even if a trigger contradicts it", () => {
  const source = catalogue(bike({ examples: [JARGON] }));

  for (const scenario of [says("fix-puncture", ASKED), says("fix-puncture", JARGON, false)]) {
    expect(runScenario(source, scenario)).not.toHaveProperty("withoutExample");
  }
});

describe("a change", () => {
  const taught = bike({ examples: [ASKED, JARGON] });
  const scenarios = [ASKED, JARGON].map((message) => says(taught.name, message));
  const impact = (before, after) => impactOf(catalogue(...before), catalogue(...after), scenarios);

  test("that brings a rival regresses a scenario that its example still passes", () => {
    const { regressions, alsoFires } = impact([taught], [taught, thief]);

    expect(regressions).toMatchObject([
      { after: { verdict: "pass", outcome: "loaded", withoutExample: { wonInstead: thief.name } } },
    ]);
    expect(whatChanged(regressions[0])).toMatch(
      /^without its example, .*first place lost to mountain-trail-ride$/,
    );
    expect(alsoFires).toMatchObject([{ skill: thief.name }]);
  });

  test("that takes the rival away fixes it", () => {
    expect(impact([taught, thief], [taught]).fixes).toHaveLength(1);
  });

  test("that brings an unrelated skill changes nothing", () => {
    const knit = indexed("knit", "Knit socks.");

    expect(impact([taught], [taught, knit])).toEqual({ regressions: [], fixes: [], alsoFires: [] });
  });

  test("that adds the example is a fix, and one that drops it a regression", () => {
    const without = bike({ examples: [ASKED] });

    expect(impact([without], [taught])).toMatchObject({
      regressions: [],
      fixes: [{ after: { scenario: { message: JARGON }, savedByExample: true } }],
    });
    const { regressions } = impact([taught], [without]);
    expect(regressions.map(whatChanged)).toEqual([expect.stringMatching(/^loaded to missed/)]);
  });

  test("that stops the skill loading regresses even a scenario that only its example saved", () => {
    expect(impact([taught], [{ ...taught, implicit: false }]).regressions).toHaveLength(2);
  });
});
