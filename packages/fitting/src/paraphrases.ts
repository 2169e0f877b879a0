import { readDrafted, readMessages, readSkills } from "@skillplane/labelled-sets";
import {
  type LoadedSkill,
  type Metrics,
  measure,
  messageTexts,
  type PlanSource,
  plainSkill,
  runQuery,
  skillTexts,
} from "@skillplane/selector";
import { givenExamples } from "./samples.ts";

// What one example does for messages like it. No weights are fitted on these rows.

const ROWS = readMessages("small-team", "paraphrases");
/** In characters. */
const LONG_CONTENT = 1500;

/** The small team's skills, each with one example in words that its description lacks. */
export function teamWithExamples(): LoadedSkill[] {
  const examples = readDrafted("small-team");
  return readSkills("small-team").map((skill) =>
    givenExamples(plainSkill(skill), examples.get(skill.name)),
  );
}

/** The same skills among those of `dev-work`, whose long contents they borrow. */
export function longSkillsWithExamples(): LoadedSkill[] {
  const work = readSkills("dev-work").map(plainSkill);
  const contents = work.map(({ content }) => content).filter(({ length }) => length > LONG_CONTENT);
  const team = teamWithExamples().map((skill, at) => ({ ...skill, content: contents[at] ?? "" }));
  return [...work, ...team];
}

export function paraphraseTexts(skills: readonly LoadedSkill[]): string[] {
  return [
    ...skills.flatMap(skillTexts),
    ...ROWS.flatMap(({ query }) => messageTexts({ message: query })),
  ];
}

/** By style: `edited` and `reworded` need the skill, and `unrelated` only shares words with it. */
export function measureParaphrases(source: PlanSource): Metrics["byStyle"] {
  const results = ROWS.map(({ id, query: message }) => runQuery(source, id, { message }));
  return measure(ROWS, results).byStyle;
}
