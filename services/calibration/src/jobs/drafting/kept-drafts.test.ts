import { expect, test } from "vitest";
import { KeptDrafts } from "./kept-drafts.ts";

const draft = { examples: ["cuppa?"], shouldSelect: ["steep oolong"], shouldNot: [] };
const drafted = (id: string, skill: string, more = {}) => ({
  type: "CalibrationDrafted",
  data: { id, skill, basis: "v1", draft, ...more },
});
const reviewed = (id: string, decision: string) => ({
  type: "CalibrationReviewed",
  data: { id, decision },
});

function given(...events) {
  const kept = new KeptDrafts();
  for (const event of events) kept.apply(event);
  return kept;
}

test("a draft outlasts its job and a later failure, but not a change to what it was made from", () => {
  const kept = given(
    drafted("a", "tea"),
    { type: "CalibrationCancelled", data: { id: "a" } },
    drafted("b", "tea", { basis: "v2", draft: null }),
  );

  expect(kept.find("tea", "v1")).toEqual(draft);
  expect(kept.find("tea", "v2")).toBeUndefined();
});

test("rejecting a job discards the drafts that it made or reused, and no others", () => {
  const kept = given(
    drafted("a", "tea"),
    drafted("a", "bread"),
    { type: "CalibrationDraftingStarted", data: { id: "b", reused: ["tea"] } },
    drafted("b", "bike"),
    reviewed("a", "approve"),
    reviewed("b", "reject"),
  );

  expect(["tea", "bread", "bike"].filter((name) => kept.find(name, "v1"))).toEqual(["bread"]);
});
