import { describe, expect, test } from "vitest";
import { findOverlaps } from "../overlaps/overlaps.ts";
import { localSource, localSources, plainSkill } from "../planning/local.ts";
import { planSelection } from "../planning/plan.ts";
import { SearchIndex } from "../search/search-index.ts";
import { similarSkills } from "../search/similar.ts";
import { loaded, OFFICE, selectorOf, served, triggers } from "../testing/planning.ts";
import { randomDirection, vectorsByTopic } from "../testing/vectors.ts";
import { nearestNeighbours } from "./neighbours.ts";
import { messageTexts, skillTexts } from "./texts.ts";
import { combine } from "./vectors.ts";

const GERMAN = "Mach mir Folien für morgen";
const SLIDES = /slide deck|Folien|keynote/;

test("a message that shares no word loads the skill that means the same, and says so", () => {
  const plan = selectorOf(OFFICE, vectorsByTopic([SLIDES]))(GERMAN);

  expect(plan.selected).toMatchObject([
    { name: "slides", reasons: [{ field: "meaning", score: plan.selected[0].score, share: 1 }] },
  ]);
  expect(served(selectorOf(OFFICE)(GERMAN))).toEqual([]);
});

test("meaning and words share a score between them", () => {
  const [{ score, reasons }] = selectorOf(
    OFFICE,
    vectorsByTopic([SLIDES]),
  )("a slide deck").selected;

  expect(reasons.map(({ field }) => field)).toEqual(expect.arrayContaining(["meaning", "name"]));
  expect(reasons.reduce((sum, reason) => sum + reason.score, 0)).toBeCloseTo(score, 9);
});

describe("by meaning", () => {
  const withSheets = (given, topics) =>
    selectorOf([{ ...OFFICE[2], triggers: triggers(given) }], vectorsByTopic(topics, 0.7));

  test("an example serves its paraphrases", () => {
    const topics = [/xls|Tabelle/];

    expect(served(withSheets({}, topics)("Tabelle reparieren"))).toEqual([]);
    expect(loaded(withSheets({ examples: ["fix the xls"] }, topics)("Tabelle reparieren"))).toEqual(
      ["sheets"],
    );
  });

  test("a counter-example keeps the skill from its paraphrases", () => {
    const vectors = vectorsByTopic([/spreadsheet|Tabelle/], 0.5);
    const alike = (text) => vectors(text === "league table" ? "Tabelle der Liga" : text);
    const select = (given) => selectorOf([{ ...OFFICE[2], triggers: triggers(given) }], alike);

    expect(loaded(select({})("Tabelle der Liga"))).toEqual(["sheets"]);
    expect(loaded(select({ counterExamples: ["league table"] })("Tabelle der Liga"))).toEqual([]);
  });

  test("two skills overlap", () => {
    const skills = [...OFFICE, { name: "keynote", summary: "Prepare talks." }].map(plainSkill);

    expect(findOverlaps(skills)).toEqual([]);
    expect(findOverlaps(skills, vectorsByTopic([SLIDES], 0.8))).toMatchObject([
      { skills: ["keynote", "slides"], words: [] },
    ]);
  });

  test("search finds a skill, within its filter", () => {
    const index = new SearchIndex();
    for (const skill of OFFICE) index.put({ ...skill, description: "", tags: [], category: null });
    const source = localSource(OFFICE.map(plainSkill), vectorsByTopic([SLIDES]));
    const found = (filter) => index.search("Folien", filter, similarSkills(source, "Folien"));

    expect(found({})).toMatchObject([{ skill: { name: "slides" } }]);
    expect(found({ tag: "ops" })).toEqual([]);
  });
});

test("among more skills than are compared exactly, any order or overlay gives the same answer", () => {
  const vectors = vectorsByTopic([SLIDES]);
  const filler = Array.from({ length: 900 }, (_, n) => ({ name: `s${n}`, summary: `Topic${n}.` }));
  const skills = [...filler, ...OFFICE].map(plainSkill);
  const stale = skills.map((skill) => ({ ...skill, summary: "A keynote." })).slice(0, 50);

  const [first, ...others] = [
    localSource(skills, vectors),
    localSource(skills.toReversed(), vectors),
    localSources([...stale, ...skills.slice(400)], vectors)(skills.slice(0, 400)),
  ].map((source) => planSelection(source, { message: GERMAN }).plan);

  expect(loaded(first)).toEqual(["slides"]);
  expect(others).toEqual([first, first]);
});

test("the texts that it names are all that it asks for, and a missing vector is a fault", () => {
  const all = vectorsByTopic([]);
  const given = triggers({ examples: ["see https://a.example/b"], counterExamples: ["not this"] });
  const skill = () => plainSkill({ ...OFFICE[0], triggers: given });
  const query = { message: "sum up", attachments: [{ name: "a.pdf" }] };
  const texts = [...skillTexts(skill()), ...messageTexts(query)];
  const planWith = (known) => () =>
    planSelection(
      localSource([skill()], (text) => (known.includes(text) ? all(text) : undefined)),
      query,
    );

  expect(planWith(texts)).not.toThrow();
  for (const text of texts) expect(planWith(texts.filter((one) => one !== text))).toThrow("vector");
});

test("an empty message needs no vector of its own, and selects nothing", () => {
  expect(messageTexts({ message: " " })).toEqual([]);
  expect(served(selectorOf(OFFICE, vectorsByTopic([]))(" "))).toEqual([]);
});

test("the neighbours of a vector are found without comparing every pair", () => {
  const pairs = 500;
  const vectors = Array.from({ length: 2 * pairs }, (_, n) =>
    combine([
      [randomDirection(n % pairs), 1],
      [randomDirection(pairs + n), 0.7],
    ]),
  );

  const neighbours = nearestNeighbours(vectors, 3);

  const found = neighbours.filter(([nearest], n) => nearest === (n + pairs) % (2 * pairs));
  expect(found.length).toBeGreaterThanOrEqual(0.98 * vectors.length);
});
