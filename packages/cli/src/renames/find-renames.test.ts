import { expect, test } from "vitest";
import { findRenames } from "./find-renames.ts";

const STEPS = "Warm the pot with a little water. Add one spoon of leaves for each cup, and pour.";
const skill = (name: string, more = {}) => ({
  name,
  place: name,
  summary: `Use for ${name}.`,
  content: "Steps.",
  ...more,
});
const asked = (shouldSelect: boolean) => ({
  scenarios: [{ kind: "selection", message: "steep oolong", shouldSelect }],
});
const renamesOf = (gone, added) => Object.fromEntries(findRenames(gone, added));

test.for([
  ["its folder", { place: "tea" }, { place: "tea" }],
  ["a scenario", asked(true), asked(true)],
  ["its summary", { summary: "Brew tea." }, { summary: "Brew tea." }],
  ["its content", { content: STEPS }, { content: `${STEPS}\n` }],
  ["edited content", { content: STEPS }, { content: `Boil it. ${STEPS.replace("one", "a")}` }],
  [
    "edited Chinese",
    { content: "先温壶再放入茶叶冲泡三分钟" },
    { content: "先温壶再放入茶叶冲泡五分钟" },
  ],
])("a rename is recognised by %s", ([, before, after]) => {
  expect(renamesOf([skill("old", before)], [skill("other"), skill("new", after)])).toEqual({
    old: "new",
  });
});

test("a placeholder body and a negative scenario are no signs of a rename", () => {
  expect(renamesOf([skill("old", asked(false))], [skill("new", asked(false))])).toEqual({});
});

test("of two skills that one was split into, the closer succeeds it", () => {
  const summary = "Brew tea.";
  const parts = [
    skill("near", { summary, content: `${STEPS} Serve.` }),
    skill("far", { summary, content: STEPS.slice(0, 50) }),
  ];

  expect(renamesOf([skill("old", { summary, content: STEPS })], parts)).toEqual({ old: "near" });
});

test("of two skills that were merged, one is succeeded", () => {
  const gone = [skill("a", { content: STEPS }), skill("b", { place: "new" })];

  expect(renamesOf(gone, [skill("new", { content: STEPS })])).toEqual({ b: "new" });
});
