import { SkillIndex } from "../scoring/skill-index.ts";
import { judge } from "../scoring/verdict.ts";

export function indexed(name, summary, { content = "", whenToUse, ...triggers } = {}) {
  return {
    name,
    summary,
    whenToUse,
    content,
    triggers: { examples: [], counterExamples: [], phrases: [], ...triggers },
  };
}

export function indexOf(skills) {
  const index = new SkillIndex();
  for (const skill of skills) index.put(skill);
  return index;
}

/** The names that fire among the best three. */
export function fired(view, message) {
  const matches = view.rank(message).top(3);
  return matches.filter((match) => judge(match, matches[0]).fires).map(({ skill }) => skill.name);
}
