import { expect, test } from "vitest";
import { fired, indexed, indexOf } from "../testing/ranking.ts";
import { indexTermsOf } from "./index-terms.ts";

const distinctWords = (count, prefix) =>
  Array.from({ length: count }, (_, number) => `${prefix}${number.toString(36)}x`);

const SUMMARY = "Reconciles supplier invoices with purchase orders.";

test.for([
  ["content", { content: distinctWords(150_000, "c").join(" ") }],
  ["usage section", { content: `## When to use\n${distinctWords(150_000, "u").join(" ")}` }],
  ["when_to_use", { whenToUse: distinctWords(9000, "w").join(" ") }],
  ["one example", { examples: [distinctWords(100_000, "e").join(" ")] }],
  ["key phrases", { phrases: distinctWords(100_000, "p") }],
])("a skill with a huge %s adds a bounded number of terms, and still loads", ([, part]) => {
  const skill = indexed("match-invoices", SUMMARY, part);

  expect(indexTermsOf(skill).length).toBeLessThan(5000);
  expect(fired(indexOf([skill]).view(), SUMMARY)).toEqual(["match-invoices"]);
});

test("an example loads its skill even when it is too far down the list for its words to count", () => {
  const examples = distinctWords(9000, "example ");
  const view = indexOf([indexed("match-invoices", SUMMARY, { examples })]).view();

  expect(fired(view, examples.at(-1))).toEqual(["match-invoices"]);
});
