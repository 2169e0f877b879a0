import type { SkillWithContent } from "@skillplane/contracts";
import { expect, test } from "vitest";
import { Merge } from "../merging/merge.ts";
import { changesOf, draftOf } from "./draft.ts";
import { mergeDrafts } from "./merge-drafts.ts";

const skill = {
  name: "tea",
  summary: "Brew tea.",
  description: "Brew tea.",
  content: "Steep.",
  tags: [],
  implicit: true,
  triggers: { examples: ["oolong?", "two\nlines"] },
} as SkillWithContent;
const base = draftOf(skill);

test("only what was changed is saved", () => {
  const draft = { ...base, content: "Pour.", examples: ` ${base.examples} \n\n` };

  expect(changesOf(skill, draft)).toEqual({ content: "Pour." });
});

test("an example keeps its line breaks when another is added", () => {
  const { triggers } = changesOf(skill, { ...base, examples: `${base.examples}\nsencha?` });

  expect(triggers.examples).toEqual(["oolong?", "two\nlines", "sencha?"]);
});

test("an emptied threshold is removed, and one of 0 is sent for the server to refuse", () => {
  const tuned = { ...skill, triggers: { ...skill.triggers, threshold: 1.5 } };
  const sent = (threshold) => changesOf(tuned, { ...draftOf(tuned), threshold }).triggers.threshold;

  expect([sent(""), sent(0)]).toEqual([null, 0]);
});

test("the description follows the summary, unless it has words of its own", () => {
  const described = { ...skill, description: "For people." };
  const summary = "Brew coffee.";

  expect(changesOf(skill, { ...base, summary })).toEqual({ summary, description: summary });
  expect(changesOf(described, { ...draftOf(described), summary })).toEqual({ summary });
});

test("two edits merge, and conflict only over one term's meaning", () => {
  const mine = { ...base, summary: "Brew chai.", phrases: "mine", glossary: "A = a\nQ = mine" };
  const theirs = { ...base, description: "Theirs.", phrases: "theirs", glossary: "Q = theirs" };
  const merge = new Merge();

  expect(mergeDrafts(merge, { base, mine, theirs })).toEqual({
    ...mine,
    description: "Theirs.",
    phrases: "theirs\nmine",
    glossary: "Q = mine\nA = a",
  });
  expect(merge.conflicts).toMatchObject([{ label: "Glossary", theirs: "Q = theirs" }]);
});
