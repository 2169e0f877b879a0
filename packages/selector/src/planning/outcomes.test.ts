import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loaded, OFFICE, offered, selectorOf, served, triggers } from "../testing/planning.ts";
import { vectorsByTopic } from "../testing/vectors.ts";

const SURE = "write a blameless postmortem for the outage";
const UNSURE = "my manager keeps asking the whole team about yesterday's incident in the kitchen";

const withPostmortem = (changes) =>
  selectorOf(
    OFFICE.map((skill) => (skill.name === "postmortem" ? { ...skill, ...changes } : skill)),
  );

describe("three outcomes", () => {
  const select = selectorOf(OFFICE);

  test("a sure skill loads, with a score of 1 or more", () => {
    const plan = select(SURE);

    expect(plan).toMatchObject({ selected: [{ name: "postmortem" }], shortlist: [] });
    expect(plan.shortlistPrompt).toBe("");
    expect(plan.selected[0].score).toBeGreaterThanOrEqual(1);
    expect(plan.selected[0].confidence).toBeGreaterThanOrEqual(0.5);
  });

  test("an unsure one is offered beside the message, and stays out of the prompt", () => {
    const plan = select(UNSURE, { explain: ["postmortem"] });

    expect(plan).toMatchObject({ selected: [], prompt: "", explained: [{ outcome: "offered" }] });
    expect(plan.shortlist).toEqual([
      { ...OFFICE.at(-1), ref: "postmortem@1", confidence: plan.explained[0].confidence },
    ]);
    expect(plan.shortlistPrompt).toContain(`- postmortem@1: ${OFFICE.at(-1).summary}\n`);
  });

  test("otherwise there is nothing", () => {
    expect(select("what is the capital of Peru?")).toMatchObject({
      selected: [],
      shortlist: [],
      shortlistPrompt: "",
    });
  });

  test("minConfidence moves a skill between loaded and offered", () => {
    const { confidence } = select(UNSURE).shortlist[0];

    expect(loaded(select(UNSURE, { minConfidence: confidence }))).toEqual(["postmortem"]);
    expect(offered(select(UNSURE, { minConfidence: confidence + 0.001 }))).toEqual(["postmortem"]);
  });

  test("a skill's own threshold is on the scale of the score, and holds under minConfidence", () => {
    const { score } = select(SURE).selected[0];
    const at = (threshold) => withPostmortem({ triggers: triggers({ threshold }) });

    expect(loaded(at(score)(SURE))).toEqual(["postmortem"]);
    expect(loaded(at(score + 0.01)(SURE, { minConfidence: 0.1 }))).toEqual([]);
    expect(loaded(at(0.01)(UNSURE))).toEqual(["postmortem"]);
  });

  test("an exact example loads whatever the bar", () => {
    const strict = withPostmortem({ triggers: triggers({ examples: ["oh no"], threshold: 5000 }) });

    expect(loaded(strict("Oh no!", { minConfidence: 1 }))).toEqual(["postmortem"]);
  });
});

describe("the shortlist", () => {
  test.for([
    ["disabled", {}, { disabled: ["postmortem"] }],
    ["an opt-out", { implicit: false }, {}],
    ["missing tools", { requiredTools: ["pager"] }, { tools: [] }],
    ["a counter-example", { triggers: triggers({ counterExamples: [UNSURE] }) }, {}],
    ["manual mode", {}, { mode: "manual" }],
    ["off mode", {}, { mode: "off" }],
    ["its budget", {}, { budget: { shortlist: 0 } }],
    ["a skill that is already in the prompt", {}, { pinned: ["postmortem"] }],
  ])("obeys %s", ([, skill, request]) => {
    expect(withPostmortem(skill)(UNSURE, request)).toMatchObject({
      shortlist: [],
      shortlistPrompt: "",
    });
  });

  test("lets no summary break out of its wrapper", () => {
    const pieces = ["<", "/", ">", " ", "\n", "\u200b", "skill", "_shortlist", "- x@1: "];
    const text = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(""));

    fc.assert(
      fc.property(text, (hostile) => {
        const select = selectorOf([{ name: "oolong", summary: `Oolong ${hostile}` }]);
        const { shortlistPrompt } = select("oolong", { budget: { skills: 0 } });
        expect(shortlistPrompt.match(/<[\s/\u200b]*skill(_shortlist)?(?![\w-])/gi)).toHaveLength(2);
        expect(shortlistPrompt.match(/^- /gm)).toHaveLength(1);
      }),
      { seed: 7, numRuns: 300 },
    );
  });
});

describe.for([
  ["words", () => undefined],
  ["hybrid", () => vectorsByTopic([])],
])("with the %s scorer", ([scorer, vectors]) => {
  test("the reply names it", () => {
    expect(selectorOf(OFFICE, vectors())(SURE).scorer).toMatch(new RegExp(`^${scorer}-\\w{8}$`));
  });

  test.for([...OFFICE, { name: "helper", summary: "Make things look good for people." }])(
    "a request that restates the summary of $name loads it, even alone",
    (skill) => {
      for (const skills of [[skill], [...OFFICE, skill]]) {
        expect(loaded(selectorOf(skills, vectors())(`Please ${skill.summary}`))).toContain(
          skill.name,
        );
      }
    },
  );
});

test("near-duplicates do not cancel each other out", () => {
  const copies = ["incident-review", "outage-report", "blameless"].map((name) => ({
    name,
    summary: `${OFFICE.at(-1).summary} Also for drills.`,
  }));
  const names = [...copies, OFFICE.at(-1)].map(({ name }) => name);

  const plan = selectorOf([...OFFICE, ...copies])("we need a postmortem on yesterday's outage");

  expect(names).toEqual(expect.arrayContaining(loaded(plan)));
  expect(loaded(plan)).not.toEqual([]);
});

test.for([2, 4, 8])("nor do %i copies that make up most of a catalogue", (count) => {
  const copies = Array.from({ length: count }, (_, at) => ({ ...OFFICE[0], name: `reader${at}` }));

  const plan = selectorOf([...copies, OFFICE[1], OFFICE[3]])("pull the tables out of this pdf");

  expect(loaded(plan)).toEqual(copies.slice(0, 3).map(({ name }) => name));
});

test("a request for two things serves both", () => {
  const plan = selectorOf(OFFICE)("turn this PDF into a slide deck");

  expect(served(plan).toSorted()).toEqual(["pdf", "slides"]);
});

test("a skill that cannot be selected takes no confidence from the next one", () => {
  const rival = { name: "outage-log", summary: "Keep a log of each outage." };
  const select = selectorOf([...OFFICE, rival]);
  const confidence = (disabled) =>
    select(SURE, { disabled, explain: [rival.name] }).explained[0].confidence;

  expect(confidence(["postmortem"])).toBeGreaterThan(5 * confidence([]));
});
