import {
  evaluateProposal,
  gatherEvidence,
  localSources,
  plainSkill,
  scenarioTexts,
  skillTexts,
  tuningTexts,
} from "@skillplane/selector";
import { scenarioOf } from "@skillplane/skill-format";
import { expect, test } from "vitest";
import { outcomeWithDrafts } from "./outcome.ts";
import { proposeWithDrafts } from "./proposal.ts";

const skills = [
  plainSkill({ name: "brew-tea", summary: "Brew green, black or oolong tea." }),
  plainSkill({ name: "fix-puncture", summary: "Repair a bicycle puncture or a flat tyre." }),
  plainSkill({ name: "bake-sourdough", summary: "Bake sourdough bread from a starter." }),
];
const OCCASIONS = ["breakfast", "guests", "elevenses", "grandma", "a picnic", "the builders"];
const about = (request: string) => OCCASIONS.map((occasion) => `${request} for ${occasion}`);

const wanted = (skill: string, messages: string[], modelLabelled: boolean) =>
  messages.map((message) =>
    scenarioOf(skill, { kind: "selection", message, shouldSelect: true, modelLabelled }),
  );
const cuppas = wanted("brew-tea", about("a cuppa of rooibos"), true);
const TEA_EXAMPLES = ["make me a cuppa of rooibos", "rooibos cuppa", "fancy a cuppa?"];

async function judge(scenarios, examplesBySkill: Record<string, string[]>) {
  const evidence = gatherEvidence({ sourceWith: localSources(skills), scenarios });
  const drafts = new Map(
    Object.entries(examplesBySkill).map(([name, examples]) => [name, { examples }]),
  );
  const { proposal, remarks } = await proposeWithDrafts(evidence, drafts, async () => {});
  const outcome = evaluateProposal(evidence, proposal);
  const examples = Object.fromEntries(
    proposal.changes.map(({ skill, after }) => [skill, after.triggers.examples]),
  );
  return { outcome, remarks, examples };
}

test("drafted examples are judged on scenarios, none of which becomes an example", async () => {
  const { outcome, examples } = await judge(cuppas, {
    "brew-tea": [...TEA_EXAMPLES, cuppas[0].message],
  });

  expect(examples).toEqual({ "brew-tea": TEA_EXAMPLES });
  expect(outcome.candidate).toMatchObject({
    seen: { total: 0 },
    unseen: { total: 6, before: 0, after: 6 },
  });
});

test("first examples are offered even if every scenario passes without them", async () => {
  const passing = wanted("brew-tea", about("brew green oolong tea"), true);

  const { outcome } = await judge(passing, { "brew-tea": TEA_EXAMPLES });

  expect(outcome).toMatchObject({ offered: true, candidate: { unseen: { before: 6, after: 6 } } });
});

test.for([
  ["a person's", false],
  ["the model's", true],
] as const)(
  "examples that break %s scenarios are left out, and the rest are offered",
  async ([, byModel]) => {
    const punctures = wanted(
      "fix-puncture",
      about("mend a flat tyre on my tandem tourer"),
      byModel,
    );
    const stealing = about("mend the flat tyre on my tandem tourer");

    const { outcome, examples, remarks } = await judge([...cuppas, ...punctures], {
      "brew-tea": TEA_EXAMPLES,
      "bake-sourdough": stealing,
    });

    expect(examples).toEqual({ "brew-tea": TEA_EXAMPLES });
    expect(outcome).toMatchObject({ offered: true, candidate: { losses: [] } });
    expect(remarks).toEqual([expect.stringContaining("Left out the examples of bake-sourdough:")]);
  },
);

test("people's scenarios are still learned from, in the same candidate", async () => {
  const reported = wanted("bake-sourdough", about("a crusty levain boule"), false);

  const { outcome, examples } = await judge([...cuppas, ...reported], {
    "brew-tea": TEA_EXAMPLES,
    "bake-sourdough": ["my loaf is dense"],
  });

  expect(examples["brew-tea"]).toEqual(TEA_EXAMPLES);
  expect(examples["bake-sourdough"]).toEqual(
    expect.arrayContaining(["my loaf is dense", reported[0].message]),
  );
  expect(outcome.candidate).toMatchObject({
    changes: [
      { before: { triggers: { examples: [] } } },
      { before: { triggers: { examples: [] } } },
    ],
    seen: { total: 6, before: 0, after: 6 },
    unseen: { total: 12, before: 0, after: 12 },
  });
});

test("it has every text encoded before that is scored by meaning", async () => {
  const scenarios = [...cuppas, ...wanted("bake-sourdough", about("a crusty levain boule"), false)];
  const encoded = new Set([...skills.flatMap(skillTexts), ...scenarioTexts(scenarios)]);
  const unknown = new Set();
  function vectorOf(text: string) {
    if (!encoded.has(text)) unknown.add(text);
    return new Float32Array(384).fill(1, text.length % 384, (text.length % 384) + 1);
  }
  const evidence = gatherEvidence({ sourceWith: localSources(skills, vectorOf), scenarios });
  const drafts = new Map([["brew-tea", { examples: TEA_EXAMPLES }]]);

  const { proposal } = await proposeWithDrafts(evidence, drafts, async (texts) => {
    for (const text of texts) encoded.add(text);
  });
  evaluateProposal(evidence, proposal);

  // The built-in optimiser has had its turn too.
  expect(proposal.changes.map(({ skill }) => skill)).toContain("bake-sourdough");
  expect([...unknown]).toEqual([]);
});

test("drafts that do harm beyond the scenarios give way to the built-in optimiser's changes", async () => {
  const scenarios = [...cuppas, ...wanted("bake-sourdough", about("a crusty levain boule"), false)];
  const evidence = gatherEvidence({ sourceWith: localSources(skills), scenarios });
  // In this list, the requests that need no skill come just before the names of the two skills.
  const needingNoSkill = tuningTexts(evidence).slice(-10, -2);
  const drafts = new Map([["brew-tea", { examples: needingNoSkill }]]);
  const nothing = async () => {};

  expect(await outcomeWithDrafts(evidence, drafts, nothing, nothing)).toMatchObject({
    optimiser: "built-in",
    outcome: { offered: true, candidate: { changes: [{ skill: "bake-sourdough" }] } },
    remarks: [expect.stringContaining("The drafted examples were set aside.")],
  });
});
