import { plainSkill } from "../planning/local.ts";
import { planSelection } from "../planning/plan.ts";
import { parseQuery } from "../query/query.ts";
import { SkillIndex } from "../scoring/skill-index.ts";

export function indexed(name, summary, { content = "", whenToUse, ...triggers } = {}) {
  return plainSkill({
    name,
    summary,
    whenToUse,
    content,
    triggers: { examples: [], counterExamples: [], phrases: [], ...triggers },
  });
}

export function indexOf(skills) {
  const index = new SkillIndex();
  for (const skill of skills) index.put(skill);
  return index;
}

export function rank(view, message, options) {
  return view.rank(parseQuery({ message }), options);
}

export function planOn(view, message) {
  return planSelection({ view, resolve: view.get, byName: () => [] }, { message }).plan;
}

/** The names of the skills that load. */
export function fired(view, message) {
  return planOn(view, message).selected.map(({ name }) => name);
}
