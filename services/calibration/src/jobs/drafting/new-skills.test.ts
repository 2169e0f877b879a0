import { expect, test } from "vitest";
import { NewSkills } from "./new-skills.ts";

const policy = (draftExamples?: boolean) => ({
  type: "PolicySet",
  data: { policy: { draftExamples } },
});
const versioned = (name: string, { examples = [], implicit = true, ...more } = {}) => ({
  type: "SkillVersioned",
  data: { name, number: 1, cause: "import", fields: { implicit, triggers: { examples } }, ...more },
});
const checked = (...names: string[]) => ({
  type: "ImpactChecked",
  data: { versions: names.map((name) => ({ name })) },
});

function given(...events) {
  const skills = new NewSkills();
  for (const event of events) skills.apply(event);
  return skills;
}

test("new skills fall due with their impact check, until they are settled", () => {
  const skills = given(policy(true), versioned("tea"), versioned("bike"), versioned("late"));
  expect(skills.due()).toEqual([]);

  skills.apply(checked("tea", "bike"));
  expect(skills.due()).toEqual(["bike", "tea"]);

  skills.settle(["bike", "tea"]);
  skills.apply(checked("tea", "bike"));
  expect(skills.due()).toEqual([]);
});

test.for([
  ["came before the policy", [versioned("tea"), policy(true)]],
  ["came under a policy of 0.1.0", [policy(undefined), versioned("tea")]],
  [
    "waited while the policy was turned off",
    [policy(true), versioned("tea"), policy(false), policy(true)],
  ],
  ["only got another version", [policy(true), versioned("tea", { number: 2 })]],
  ["is built in", [policy(true), versioned("tea", { cause: "seed" })]],
  ["has examples", [policy(true), versioned("tea", { examples: ["cuppa?"] })]],
  ["is selected only by name", [policy(true), versioned("tea", { implicit: false })]],
] as const)("a skill that %s is not due", ([, events]) => {
  expect(given(...events, checked("tea")).due()).toEqual([]);
});
