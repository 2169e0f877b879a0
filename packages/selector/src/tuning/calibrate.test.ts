import { scenarioOf } from "@skillplane/skill-format";
import { describe, expect, test } from "vitest";
import { localSource, localSources, plainSkill } from "../planning/local.ts";
import { planSelection } from "../planning/plan.ts";
import { impactOf } from "../scenarios/changes.ts";
import { passes, runScenarios } from "../scenarios/run.ts";
import { vectorsByTopic } from "../testing/vectors.ts";
import { calibrate } from "./calibrate.ts";
import { evaluateProposal, sourceAfter } from "./evaluation.ts";
import { gatherEvidence, holdOut } from "./evidence.ts";
import { changeOf, proposalOf, propose } from "./proposal.ts";

const says = (skill, messages, shouldSelect = true) =>
  messages.map((message) =>
    scenarioOf(skill, { kind: "selection", message, shouldSelect, modelLabelled: false }),
  );
const selected = (source, message) =>
  planSelection(source, { message }).plan.selected.map(({ name }) => name);

const victim = plainSkill({
  name: "billing-help",
  summary: "Answer questions on an invoice, a refund or a subscription charge.",
  content: "Greet {{ customer }}.",
});
const thief = plainSkill({
  name: "invoice-refund-export",
  summary: "Export invoice and refund records to a spreadsheet. Invoice refund ledger as CSV.",
});
const bystander = plainSkill({ name: "brew-tea", summary: "Brew green or oolong tea." });
const sourceWith = localSources([victim, thief, bystander]);

const victims = says(victim.name, [
  "I want a refund for this invoice",
  "my invoice is wrong, can I get a refund",
  "when will the refund for my last invoice arrive",
  "please refund the duplicate invoice",
  "is a refund possible on an old invoice",
  "why was my subscription charge so high",
]);
const thiefs = says(thief.name, [
  "export the ledger to a spreadsheet",
  "export all records as CSV",
  "I need a CSV export of the ledger",
  "put last month's records in a spreadsheet export",
]);
const scenarios = [...victims, ...thiefs];

describe("a new skill that steals another's messages", () => {
  test("shows as regressions that name it", () => {
    const before = localSource([victim, bystander]);

    const { regressions, fixes } = impactOf(before, sourceWith([]), scenarios);

    expect(regressions.length).toBeGreaterThanOrEqual(3);
    for (const { after } of regressions) expect(after.wonInstead).toBe(thief.name);
    expect(fixes).toHaveLength(thiefs.length);
  });

  test.for([
    ["the thief", thief.name, scenarios],
    ["a thief with no scenarios", thief.name, victims],
    // By words alone, examples do not outweigh a thief that has the same words in its name.
    ["the victim", victim.name, scenarios, [/^(?!.*export).*refund(?!.*charge)/is]],
    ["both", undefined, scenarios],
  ])("is put right by calibrating %s", ([, skill, given, topics]) => {
    const sourceWith = localSources(
      [victim, thief, bystander].map(plainSkill),
      topics && vectorsByTopic(topics),
    );
    const outcome = calibrate(gatherEvidence({ sourceWith, scenarios: given, skill }));

    expect(outcome).toMatchObject({ offered: true, candidate: { losses: [] } });
    const { changes } = outcome.candidate;
    const after = sourceAfter(sourceWith, changes);
    expect(changes.map((change) => change.skill)).toEqual(
      skill ? [skill] : [victim.name, thief.name],
    );
    expect(runScenarios(after, scenarios).every(passes)).toBe(true);
    expect(selected(after, "could you refund that invoice")).toContain(victim.name);
    expect(selected(after, "export a spreadsheet")).toEqual([thief.name]);
  });
});

test("a thief is put right even where examples hide what it takes", () => {
  const examples = victims.map(({ message }) => message);
  const taught = { ...victim, triggers: { ...victim.triggers, examples } };
  const sourceWith = localSources([taught, thief, bystander]);
  const takenIn = (source) =>
    runScenarios(source, victims).filter((one) => one.withoutExample.wonInstead === thief.name);

  const outcome = calibrate(gatherEvidence({ sourceWith, scenarios, skill: thief.name }));

  expect(takenIn(sourceWith([])).length).toBeGreaterThanOrEqual(3);
  expect(outcome).toMatchObject({ offered: true, candidate: { losses: [] } });
  expect(takenIn(sourceAfter(sourceWith, outcome.candidate.changes))).toEqual([]);
});

test("no trial is made from a message that it is tested on", () => {
  const mirrored = says(
    thief.name,
    victims.map(({ message }) => `${message}!`),
    false,
  );
  const { trials } = propose(
    gatherEvidence({ sourceWith, scenarios: [...scenarios, ...mirrored] }),
  );

  expect(trials.flatMap(({ unseen }) => unseen)).toHaveLength(scenarios.length + mirrored.length);
  for (const { changes, unseen } of trials) {
    for (const { scenario } of unseen) {
      expect(JSON.stringify(changes)).not.toContain(scenario.message.replace("!", ""));
    }
  }
});

test("the order of the scenarios does not matter", () => {
  expect(calibrate(gatherEvidence({ sourceWith, scenarios: scenarios.toReversed() }))).toEqual(
    calibrate(gatherEvidence({ sourceWith, scenarios })),
  );
});

test.for([
  ["too_few_scenarios", ["a cuppa", "earl grey"]],
  ["nothing_to_fix", ["green", "oolong", "hot", "iced", "mint"].map((kind) => `brew ${kind} tea`)],
  ["no_improvement", ["a cuppa", "earl grey", "matcha", "chamomile", "darjeeling"]],
])("ends with %s", ([reason, messages]) => {
  const skill = bystander.name;

  const outcome = calibrate(
    gatherEvidence({ sourceWith, scenarios: says(skill, messages), skill }),
  );

  expect(outcome).toMatchObject({ offered: false, reason });
});

test("a phrase that recurs in missed messages becomes a key phrase", () => {
  const messages = ["steep", "buy", "store", "blend", "serve"].map(
    (verb) => `${verb} lapsang souchong`,
  );

  const { candidate } = calibrate(
    gatherEvidence({ sourceWith, scenarios: says(bystander.name, messages) }),
  );

  expect(candidate.changes[0].after.triggers.phrases).toEqual(["lapsang souchong"]);
});

test("weak false matches raise the threshold", () => {
  const skill = bystander.name;
  const wanted = says(skill, ["brew green tea", "brew oolong tea", "how to brew green oolong tea"]);
  const unwanted = says(skill, ["brew beer", "brew coffee", "brew a potion"], false);

  const { candidate } = calibrate(
    gatherEvidence({ sourceWith, scenarios: [...wanted, ...unwanted], skill }),
  );

  expect(candidate.changes[0].after.triggers.threshold).toBeGreaterThan(1);
});

test("a skill under its own threshold puts no other too far behind", () => {
  const { message } = victims[0];
  const strict = sourceWith([{ ...thief, triggers: { ...thief.triggers, threshold: 9 } }]);

  expect(selected(sourceWith([]), message)).toEqual([thief.name]);
  expect(planSelection(strict, { message }).plan).toMatchObject({
    selected: [{ name: victim.name }],
    considered: [{ name: thief.name, why: "below its own threshold of 9, so it is only offered" }],
  });
});

describe("a change from elsewhere", () => {
  const greeting = { kind: "render", variables: { customer: "Ada" }, expected: "Greet Ada" };
  const evidence = gatherEvidence({
    sourceWith,
    scenarios: [
      ...scenarios,
      scenarioOf(victim.name, greeting),
      ...says(bystander.name, ["oolong"]),
    ],
    skill: victim.name,
  });
  const summary =
    "Refund an invoice: invoice refund, refund invoice, invoice refund. Subscription charge.";
  const judged = (parts) =>
    evaluateProposal(evidence, proposalOf([changeOf(victim, parts)], holdOut(evidence)));

  test("is offered if it helps on the scenarios held out", () => {
    expect(judged({ summary })).toMatchObject({ offered: true });
  });

  test("is refused if it breaks a render case, or another skill's scenario", () => {
    const triggers = { ...victim.triggers, examples: [thiefs[0].message] };

    expect(judged({ summary, content: "Hello." })).toMatchObject({ reason: "makes_worse" });
    expect(judged({ summary, triggers })).toMatchObject({
      reason: "makes_worse",
      rejected: { losses: [{ after: { scenario: thiefs[0] } }] },
    });
  });
});
