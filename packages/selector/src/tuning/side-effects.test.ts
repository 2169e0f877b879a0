import { scenarioOf } from "@skillplane/skill-format";
import { expect, test } from "vitest";
import { skillTexts } from "../meaning/texts.ts";
import { localSources, plainSkill } from "../planning/local.ts";
import { scenarioTexts, verdictOn } from "../scenarios/run.ts";
import { vectorsByTopic } from "../testing/vectors.ts";
import { calibrate } from "./calibrate.ts";
import { evaluateProposal, sourceAfter } from "./evaluation.ts";
import { gatherEvidence, holdOut, tuningTexts } from "./evidence.ts";
import { changeOf, proposalOf, propose } from "./proposal.ts";

const says = (skill, messages, shouldSelect = true) =>
  messages.map((message) =>
    scenarioOf(skill.name, { kind: "selection", message, shouldSelect, modelLabelled: false }),
  );

const junit = plainSkill({
  name: "java-junit",
  summary: "Good practice for unit testing with JUnit, and for data-driven tests.",
});
const sheets = plainSkill({ name: "excel-spreadsheets", summary: "Repair an Excel spreadsheet." });
const tea = plainSkill({ name: "brew-tea", summary: "Brew green or oolong tea." });
const sourceWith = localSources([junit, sheets, tea]);
const inCSharp = ["class", "service", "parser", "controller", "helper class", "queue"].map(
  (subject) => `write unit tests for my C# ${subject}`,
);
const notJava = says(junit, inCSharp, false);
const outcomeOf = (source, message) => verdictOn(source, junit.name, message).outcome;

/** The verdict on a change that comes from elsewhere, as a model's does. */
function judged(skill, after, scenarios) {
  const evidence = gatherEvidence({ sourceWith, scenarios, skill: skill.name });
  return evaluateProposal(evidence, proposalOf([changeOf(skill, after)], holdOut(evidence)));
}

test("counter-examples that would cost a skill its purpose show as losses, and are refused", () => {
  const triggers = { ...junit.triggers, counterExamples: inCSharp };

  const { offered, rejected } = judged(junit, { triggers }, notJava);

  expect(offered).toBe(false);
  expect(rejected.unseen.after).toBeGreaterThan(rejected.unseen.before);
  expect(rejected.purpose.losses.map(({ after }) => after.scenario.message)).toContain(
    "write unit tests for my java class",
  );
});

test("the optimiser stops the wrong loads, and keeps the right ones", () => {
  const { candidate } = calibrate(
    gatherEvidence({ sourceWith, scenarios: notJava, skill: junit.name }),
  );

  const after = sourceAfter(sourceWith, candidate.changes);
  expect(candidate.purpose.losses).toEqual([]);
  expect(outcomeOf(sourceWith([]), "write unit tests for my C# cache")).toBe("loaded");
  expect(outcomeOf(after, "write unit tests for my C# cache")).not.toBe("loaded");
  expect(outcomeOf(after, "write unit tests for my Java cache")).toBe("loaded");
});

test("a loss quotes no end user", () => {
  const reported = notJava.map((scenario) => ({ ...scenario, fromReport: true }));
  const triggers = { ...junit.triggers, counterExamples: inCSharp };

  const { losses } = judged(junit, { triggers }, reported).rejected.purpose;

  expect(losses.length).toBeGreaterThan(0);
  expect(JSON.stringify(losses)).not.toContain("for my");
});

test("a change that loads a skill for everyday requests is refused, and names them", () => {
  const messages = ["a cuppa", "earl grey", "matcha", "chamomile", "darjeeling"];
  const scenarios = says(
    tea,
    messages.map((drink) => `how do I make ${drink}`),
  );
  const triggers = { ...tea.triggers, phrases: ["how do I"] };

  const { offered, rejected } = judged(tea, { triggers }, scenarios);

  expect(offered).toBe(false);
  expect(rejected.noSkill.loads).toContainEqual({
    message: "how do I tie a bow tie?",
    skill: tea.name,
  });
});

test("jargon in two missed messages becomes a glossary entry, and in three a key phrase", () => {
  const messages = ["fix the xls pls", "this xls will not open pls", "merge my qbx", "sort a qbx"];
  const scenarios = says(sheets, [...messages, "the qbx is broken"]);

  const [{ after }] = propose(gatherEvidence({ sourceWith, scenarios })).changes;

  expect(after.triggers.glossary).toEqual({ xls: "excel spreadsheets" });
  expect(after.triggers.phrases).toEqual(["qbx"]);
  expect(after.triggers.threshold).toBeUndefined();
});

test("a word of another language, or of another skill's messages, becomes neither", () => {
  const scenarios = [
    ...says(sheets, [
      "necesito arreglar una tabla",
      "necesito ordenar columnas",
      "fix the xls",
      "my xls",
    ]),
    ...says(tea, ["list my teas in an xls"]),
  ];

  const { changes } = propose(gatherEvidence({ sourceWith, scenarios, skill: sheets.name }));

  expect(changes[0].after.triggers.glossary).toBeUndefined();
  expect(changes[0].after.triggers.phrases).toEqual([]);
});

test("a calibration asks for every vector that it needs, also past the encoded examples", () => {
  const examples = Array.from({ length: 70 }, (_, number) => `steep blend ${number}`);
  const skills = [{ ...tea, triggers: { ...tea.triggers, examples } }, { ...sheets }];
  const wanted = says(tea, ["a cuppa", "earl grey", "matcha", "chamomile", "darjeeling"]);
  const scenarios = [...says(tea, [examples[0]], false), ...wanted];
  const known = new Set([...skills.flatMap(skillTexts), ...scenarioTexts(scenarios)]);
  const encode = vectorsByTopic([/tea|steep/]);
  const request = {
    sourceWith: localSources(skills, (text) => (known.has(text) ? encode(text) : undefined)),
    scenarios,
  };
  for (const text of tuningTexts(gatherEvidence(request))) known.add(text);

  const { changes } = propose(gatherEvidence(request));

  expect(changes[0].after.triggers.examples).toEqual(examples.slice(1));
});
