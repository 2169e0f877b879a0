import { MODEL_ID } from "@skillplane/encoder";
import {
  readMessages,
  readSkillFolders,
  readSkills,
  skipWithoutShared,
} from "@skillplane/labelled-sets";
import {
  FITTED_ENCODER,
  localSource,
  measure,
  messageTexts,
  plainSkill,
  planSelection,
  runQuery,
  skillTexts,
} from "@skillplane/selector";
import { FITTED_MODEL } from "@skillplane/selector/fitting";
import { beforeEach, describe, expect, test } from "vitest";
import {
  longSkillsWithExamples,
  measureParaphrases,
  paraphraseTexts,
  teamWithExamples,
} from "./paraphrases.ts";
import { measureTraining } from "./training.ts";
import { encodeAll } from "./vectors.ts";

// These run the shipped weights with the real model. They guard against a change that breaks
// selection, and are no estimate of its quality: `npm run fit` cross-validates. Each bound leaves a
// row or two for the near ties that differ from one processor to another.

/** On a new machine, the first run fetches the model and encodes some 5,500 texts. */
const timeout = 600_000;

async function sourceFor(skills, messages) {
  const texts = messages.flatMap((message) => messageTexts({ message }));
  return localSource(skills, await encodeAll([...skills.flatMap(skillTexts), ...texts]));
}

async function evaluate(set, file) {
  const rows = readMessages(set, file);
  const messages = rows.map(({ query }) => query);
  const source = await sourceFor(readSkills(set).map(plainSkill), messages);
  return measure(
    rows,
    rows.map(({ id, query: message }) => runQuery(source, id, { message })),
  );
}

const names = (skills) => skills.map(({ name }) => name);

test("the weights were fitted for this encoder", () => {
  expect(FITTED_ENCODER, "Run `npm run fit`.").toBe(MODEL_ID);
});

describe("a carried skill", { timeout }, () => {
  const skills = [
    plainSkill({ name: "release-notes", summary: "Draft release notes from merged changes." }),
    plainSkill({ name: "link-shortener", summary: "Make a shorter link from a long URL." }),
  ];

  // None of these is among the messages that the weights were fitted on, but for the first.
  test.for([
    ["shorter pls", true],
    ["could it be a little warmer?", true],
    ["put the fixes first", true],
    ["etwas knapper, danke", true],
    ["mention the new export in the notes for 2.1", true],
    ["what is the boiling point of ethanol?", false],
    ["recommend a hiking trail near Denver", false],
    ["Wer hat das Telefon erfunden?", false],
  ])("after %j stays: %s", async ([message, stays]) => {
    const source = await sourceFor(skills, [message]);

    const { plan } = planSelection(source, { message, carry: ["release-notes@1"] });

    expect(names(plan.selected).includes("release-notes")).toBe(stays);
  });
});

test("a small team's messages get their skills, and no others", { timeout }, async () => {
  const metrics = await evaluate("small-team", "queries");

  expect(metrics.hitAt1).toBeGreaterThanOrEqual(89);
  expect(metrics.loaded).toBeGreaterThanOrEqual(81);
  expect(metrics.served).toBeGreaterThanOrEqual(93);
  expect(metrics.precision).toBeGreaterThanOrEqual(95);
  expect(metrics.wrong).toBeLessThanOrEqual(8);
  expect(metrics.offered).toBeLessThanOrEqual(34);
  // Words alone serve 43% of the symptoms, and load for 30% of the foreign messages.
  expect(metrics.byStyle.symptom.served).toBeGreaterThanOrEqual(73);
  expect(metrics.byStyle.foreign.loaded).toBeGreaterThanOrEqual(70);
});

async function paraphrasesFor(skills) {
  const vectors = await encodeAll(paraphraseTexts(skills));
  return {
    hybrid: measureParaphrases(localSource(skills, vectors)),
    words: measureParaphrases(localSource(skills)),
  };
}

test("one example serves its paraphrases", { timeout }, async () => {
  const { hybrid, words } = await paraphrasesFor(teamWithExamples());

  expect(hybrid.edited.loaded).toBeGreaterThanOrEqual(96);
  expect(hybrid.reworded.loaded).toBeGreaterThanOrEqual(90);
  expect(hybrid.unrelated.wrong).toBeLessThanOrEqual(30);
  expect(words.edited.loaded).toBeGreaterThanOrEqual(96);
  expect(words.reworded.served).toBeGreaterThanOrEqual(93);
  expect(words.unrelated.wrong).toBeLessThanOrEqual(7);
});

describe("on the real inputs", { timeout }, () => {
  beforeEach(skipWithoutShared);

  test("requests as people type them are served", async () => {
    const { loaded, served, precision, byStyle } = await evaluate("dev-work", "typed");

    expect(loaded).toBeGreaterThanOrEqual(64);
    expect(served).toBeGreaterThanOrEqual(95);
    expect(precision).toBeGreaterThanOrEqual(92);
    for (const [style, own] of Object.entries(byStyle)) {
      expect(own.served ?? 100, style).toBeGreaterThanOrEqual(85);
    }
  });

  test("people's prompts that need no skill seldom load one", async () => {
    const { wrong, offered } = await evaluate("dev-work", "people");

    expect(wrong).toBeLessThanOrEqual(3);
    expect(offered).toBeLessThanOrEqual(50);
  });

  test("one example serves its paraphrases, also for a long skill among many", async () => {
    const { hybrid, words } = await paraphrasesFor(longSkillsWithExamples());

    expect(hybrid.edited.loaded).toBeGreaterThanOrEqual(96);
    expect(hybrid.reworded.loaded).toBeGreaterThanOrEqual(86);
    expect(hybrid.unrelated.wrong).toBeLessThanOrEqual(20);
    expect(words.edited.loaded).toBeGreaterThanOrEqual(96);
    expect(words.reworded.served).toBeGreaterThanOrEqual(70);
    expect(words.unrelated.wrong).toBeLessThanOrEqual(4);
  });

  describe("training on dev-tools", () => {
    async function train(count, half) {
      const vectors = await encodeAll([
        ...readSkills("dev-tools").map(plainSkill).flatMap(skillTexts),
        ...readMessages("dev-tools").flatMap(({ query }) => messageTexts({ message: query })),
      ]);
      return measureTraining({ models: [FITTED_MODEL], vectors }, count, half);
    }
    const gainOf = ({ before, after }) => after.hitAt1 - before.hitAt1;

    test.for([
      [3, 77.4],
      [10, 81.7],
    ])("with %d examples lifts Hit@1 to %d", async ([count, least]) => {
      const { trained } = await train(count);

      expect(trained.after.hitAt1).toBeGreaterThanOrEqual(least);
    });

    test.for([0, 1])("of half %d costs the other tools at most a point", async (half) => {
      const { trained, others } = await train(10, half);

      expect(gainOf(trained)).toBeGreaterThanOrEqual(10.5);
      expect(gainOf(others)).toBeGreaterThanOrEqual(-1);
    });
  });

  test.for([
    "The separability matrix is wrong for nested linear models in the fitting module",
    "This crash also happens on main, see https://github.com/acme/stars/blob/main/table.py for the line that raises the TypeError",
  ])("neither scorer loads a skill for %j", async (message) => {
    const skills = readSkillFolders("report-cases/url-and-word-sense/skills").map(plainSkill);
    const hybrid = await sourceFor(skills, [message]);

    expect(skills.length).toBeGreaterThan(10);
    for (const source of [hybrid, localSource(skills)]) {
      expect(planSelection(source, { message }).plan.selected).toEqual([]);
    }
  });
});
