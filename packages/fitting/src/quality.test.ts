import { existsSync } from "node:fs";
import { join } from "node:path";
import { MODEL_ID } from "@skillplane/encoder";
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
import { findSkills, readFound } from "@skillplane/skill-format";
import { beforeEach, describe, expect, test } from "vitest";
import { DATA_FOLDER, readRows, readSkills } from "./data.ts";
import { encodeAll } from "./vectors.ts";

// These run the shipped weights with the real model. They guard against a change that breaks
// selection, and are no estimate of its quality: `npm run fit` cross-validates.

/** On a new machine, the first run fetches the model and encodes some 1,500 texts. */
const timeout = 600_000;

async function sourceFor(skills, messages) {
  const texts = messages.flatMap((message) => messageTexts({ message }));
  return localSource(skills, await encodeAll([...skills.flatMap(skillTexts), ...texts]));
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

describe("on the real inputs", { timeout }, () => {
  beforeEach(({ skip }) => {
    skip(!existsSync(DATA_FOLDER), "the real inputs at ../shared are absent");
  });

  async function evaluate(file) {
    const rows = readRows(`dev-work/${file}`);
    const messages = rows.map(({ query }) => query);
    const source = await sourceFor(readSkills("dev-work"), messages);
    return measure(
      rows,
      rows.map(({ id, query: message }) => runQuery(source, id, { message })),
    );
  }

  // Each bound leaves a row or two for the near ties that differ from one processor to another.
  test("requests as people type them are served", async () => {
    const { loaded, served, precision, byStyle } = await evaluate("typed");

    expect(loaded).toBeGreaterThanOrEqual(64);
    expect(served).toBeGreaterThanOrEqual(95);
    expect(precision).toBeGreaterThanOrEqual(92);
    for (const [style, own] of Object.entries(byStyle)) {
      expect(own.served ?? 100, style).toBeGreaterThanOrEqual(85);
    }
  });

  test("people's prompts that need no skill seldom load one", async () => {
    const { wrong, offered } = await evaluate("people");

    expect(wrong).toBeLessThanOrEqual(3);
    expect(offered).toBeLessThanOrEqual(50);
  });

  test.for([
    "The separability matrix is wrong for nested linear models in the fitting module",
    "This crash also happens on main, see https://github.com/acme/stars/blob/main/table.py for the line that raises the TypeError",
  ])("neither scorer loads a skill for %j", async (message) => {
    const skills = [];
    const folder = join(DATA_FOLDER, "../report-cases/url-and-word-sense/skills");
    for await (const found of findSkills(folder)) {
      const { name, fields, content } = readFound(found);
      skills.push(plainSkill({ name, content, ...fields }));
    }
    const hybrid = await sourceFor(skills, [message]);

    expect(skills.length).toBeGreaterThan(10);
    for (const source of [hybrid, localSource(skills)]) {
      expect(planSelection(source, { message }).plan.selected).toEqual([]);
    }
  });
});
