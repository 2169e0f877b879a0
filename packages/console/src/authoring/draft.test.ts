import { expect, test } from "vitest";
import { changesOf, EMPTY_DRAFT, rebase } from "./draft.ts";

const base = { ...EMPTY_DRAFT, summary: "Brew tea.", content: "Steep.", examples: "oolong?" };

test("only what was changed is saved", () => {
  const draft = { ...base, content: "Pour.", examples: " oolong? \n\n" };

  expect(changesOf(base, draft)).toEqual({ content: "Pour." });
});

test("the description follows the summary, unless it has words of its own", () => {
  const described = { ...base, description: "For people." };
  const summary = "Brew coffee.";

  expect(changesOf(base, { ...base, summary })).toEqual({ summary, description: summary });
  expect(changesOf(described, { ...described, summary })).toEqual({ summary });
});

test("on top of another edit, a draft keeps its own changes and takes the rest", () => {
  const theirs = { ...base, content: "Theirs.", tags: ["drinks"] };

  expect(rebase({ ...base, content: "Mine." }, base, theirs)).toEqual({
    ...theirs,
    content: "Mine.",
  });
});
