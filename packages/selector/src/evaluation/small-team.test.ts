import { readMessages, readSkills } from "@skillplane/labelled-sets";
import { expect, test } from "vitest";
import { evaluate, evaluateOn, split } from "../testing/quality.ts";
import { sourceAfter } from "../tuning/evaluation.ts";
import { gatherEvidence } from "../tuning/evidence.ts";
import { propose } from "../tuning/proposal.ts";

// These guard the scorer that goes by words alone, and packages/fitting guards the hybrid one. Each
// bound lies a row or two from the measured figure. They are no estimate of quality.

const skills = readSkills("small-team");
const messages = readMessages("small-team");
const ofStyle = (...styles) => messages.filter(({ style }) => styles.includes(style));

test("a request that has some of its skill's words loads it, terse or misspelt", () => {
  const { hitAt1, loaded, precision } = evaluate(skills, ofStyle("plain", "terse", "typo"));

  expect(hitAt1).toBeGreaterThanOrEqual(98);
  expect(loaded).toBeGreaterThanOrEqual(96);
  expect(precision).toBeGreaterThanOrEqual(98);
});

test("most requests are served, whatever their style", () => {
  const { hitAt1, served, precision } = evaluate(skills, messages);

  expect(hitAt1).toBeGreaterThanOrEqual(80);
  expect(served).toBeGreaterThanOrEqual(83);
  expect(precision).toBeGreaterThanOrEqual(88);
});

test("a message that needs no skill seldom gets one", () => {
  const { wrong, offered } = evaluate(skills, ofStyle("chat", "general", "work"));

  expect(wrong).toBeLessThanOrEqual(6);
  expect(offered).toBeLessThanOrEqual(40);
});

test("a catalogue of one skill serves it for its requests, and not for small talk", () => {
  for (const skill of skills) {
    const own = ofStyle("plain", "terse").filter(({ expected }) => expected.includes(skill.name));

    const metrics = evaluate([skill], [...own, ...ofStyle("chat")]);

    expect(metrics, skill.name).toMatchObject({ served: 100, wrong: 0 });
  }
});

test("training serves the symptoms that it saw, and costs the other messages nothing", () => {
  const { sourceWith, scenarios, rest } = split("small-team", 3);

  const { changes } = propose(gatherEvidence({ sourceWith, scenarios }));

  const trained = sourceAfter(sourceWith, changes);
  const before = evaluateOn(sourceWith([]), rest);
  const after = evaluateOn(trained, rest);
  expect(evaluateOn(trained, ofStyle("symptom")).served).toBeGreaterThanOrEqual(90);
  expect(after.hitAt1).toBeGreaterThanOrEqual(before.hitAt1);
  expect(after.wrong).toBeLessThanOrEqual(before.wrong);
});
