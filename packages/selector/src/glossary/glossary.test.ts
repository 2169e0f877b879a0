import { expect, test } from "vitest";
import { skillTexts } from "../meaning/texts.ts";
import { localSources, plainSkill } from "../planning/local.ts";
import { planSelection } from "../planning/plan.ts";
import { vectorsByTopic } from "../testing/vectors.ts";

const skills = [
  plainSkill({ name: "business-review", summary: "Prepare a quarterly business review." }),
  plainSkill({ name: "spreadsheets", summary: "Repair an Excel spreadsheet." }),
  plainSkill({ name: "brew-tea", summary: "Brew green or oolong tea." }),
];
const defining = (glossary, name = "words") =>
  plainSkill({
    name,
    summary: "Holds terms.",
    implicit: false,
    triggers: { examples: [], counterExamples: [], phrases: [], glossary },
  });
const planFor = (message, ...definers) =>
  planSelection(localSources(skills)(definers), { message }).plan;
const appliedIn = (message, glossary) =>
  planFor(message, defining(glossary)).glossary?.map(({ term }) => term) ?? [];
const QBR = { QBR: "quarterly business review" };

test("a term is scored as its meaning, and the plan says so", () => {
  expect(planFor("start on the QBR").selected).toEqual([]);

  const { selected, glossary } = planFor("start on the QBR", defining(QBR));

  expect(selected[0].reasons.map(({ matched }) => matched)).toContain("quarterly");
  expect(selected).toMatchObject([{ name: "business-review" }]);
  expect(glossary).toEqual([{ term: "QBR", meaning: QBR.QBR, skill: "words" }]);
});

test.for([
  ["both qbrs are late", QBR, ["QBR"]],
  ["the QBR's agenda", QBR, ["QBR"]],
  ["an XL shirt", { xls: "spreadsheet" }, []],
  ["fix report.xls", { xls: "spreadsheet" }, ["xls"]],
  ["is it broken", { IT: "help desk" }, []],
  ["ask IT", { IT: "help desk" }, ["IT"]],
  ["blue heron is down", { "Blue Heron": "billing", blue: "sad" }, ["Blue Heron"]],
  ["a blue car", { "Blue Heron": "billing" }, []],
  ["准备季报", { 季报: "quarterly report" }, ["季报"]],
  ["the constructor of a QBR", { QBR: "a QBR, or ABR", ABR: "annual review" }, ["QBR"]],
])("in %j, the terms of %j that apply are %j", ([message, glossary, terms]) => {
  expect(appliedIn(message, glossary)).toEqual(terms);
});

test("two skills' meanings of a term both apply, and a replaced version's does not", () => {
  const sourceWith = localSources([...skills, defining(QBR), defining({ qbr: "tea" }, "more")]);
  const meaningsWith = (...substitutes) =>
    planSelection(sourceWith(substitutes), { message: "QBR" }).plan.glossary?.map(
      ({ meaning }) => meaning,
    );

  expect(meaningsWith()).toEqual(["tea", QBR.QBR]);
  expect(meaningsWith(defining(undefined, "more"))).toEqual([QBR.QBR]);
});

test("a term applies to an agent that lacks the skill which defines it", () => {
  const source = localSources([...skills, defining(QBR)])([]);
  const view = source.view.filter(({ name }) => name === "business-review");

  const { plan } = planSelection({ ...source, view }, { message: "start on the QBR" });

  expect(plan.selected).toMatchObject([{ name: "business-review" }]);
});

test("a meaning that shares no word with a skill counts by its vector", () => {
  const words = defining({ Falcon: "chamomile infusion" });
  const sourceWith = localSources(skills, vectorsByTopic([/tea|chamomile/i]));
  const scoreWith = (...substitutes) =>
    planSelection(sourceWith(substitutes), { message: "Falcon", explain: ["brew-tea"] }).plan
      .explained[0].score;

  expect(skillTexts(words)).toContain("chamomile infusion");
  expect(scoreWith(words)).toBeGreaterThan(10 * scoreWith());
});
