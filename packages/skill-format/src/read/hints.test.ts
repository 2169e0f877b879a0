import { expect, test } from "vitest";
import { editSkill, readSkill } from "../index.ts";
import { file, rulesOf, skillMd, textOf } from "../testing/skills.ts";

const skillWith = (yaml: string) => readSkill([file("SKILL.md", skillMd("tea", `${yaml}\n`))]);

test.for([
  ["triggers: oolong, loose leaf", "oolong, loose leaf"],
  ["trigger: Use when the kettle boils", "Use when the kettle boils"],
  ["Keywords: [oolong, 乌龙]", "oolong, 乌龙"],
  ["trigger_phrases:\n  - put the kettle on", "put the kettle on"],
  ["metadata:\n  trigger-keywords: \"['oolong', 'chai']\"", "oolong, chai"],
  ["triggers: oolong|chai\nkeywords: [chai, pot]", "oolong, chai, pot"],
  ["triggers:\n  keywords: [chai]\n  files: [pot.md]\n  exclude: [coffee]", "chai"],
  ["triggers:\n  - keyword: chai\n  - 'brew.*tea'", "chai"],
  [
    "metadata:\n  promptSignals:\n    phrases: [cuppa]\n    allOf: [[hot, leaf]]\n    noneOf: [coffee]\n    minScore: 6",
    "cuppa, hot, leaf",
  ],
  ["triggers: &loop [chai, *loop]", "chai"],
  ["when_to_use: At five, not for lunch\ntriggers: <chai>", "At five, not for lunch. ‹chai›"],
  ["triggers: [not for lunch, chai, pot]", "not for lunch. chai, pot"],
  ["use_when: the kettle boils", "the kettle boils"],
  ["triggers:\n  positive: [chai]\n  negative: [coffee]\n  zh-CN: [乌龙]", "chai, 乌龙"],
  ["keywords: [Create, help, chai, make tea]", "chai, make tea"],
  ["keywords: [help]", "help"],
  ["trigger: model_decision", undefined],
  ["trigger: null", undefined],
  ["triggers: []\nkeywords:", undefined],
])("%j says when to use it: %s", ([yaml = "", whenToUse]) => {
  const skill = skillWith(yaml);

  expect(skill.fields.whenToUse).toBe(whenToUse);
  expect(skill.findings).toEqual([]);
});

test("a hint from which nothing is taken is reported", () => {
  const skill = skillWith("triggers:\n  patterns: ['(?i)tea']");

  expect(skill.fields.whenToUse).toBeUndefined();
  expect(rulesOf(skill)).toEqual(["ignored-hint"]);
});

test("hints and the triggers that an edit sets leave each other alone", () => {
  const { files, fields } = skillWith("triggers: [chai]");

  const edited = readSkill(editSkill(files, { triggers: { phrases: ["cuppa"] } }));

  expect(editSkill(files, fields)).toBe(files);
  expect(textOf(edited.files)).toBe(textOf(files));
  expect(edited.fields).toMatchObject({ whenToUse: "chai", triggers: { phrases: ["cuppa"] } });
});
