import type { SkillLookup } from "./resolve.ts";
import type { Skill } from "./skill.ts";

/** The skills that this one was before each of its renames, the latest first. */
export function predecessorsOf(skills: SkillLookup, skill: Skill): Skill[] {
  const chain = [skill];
  for (const { renamedFrom } of chain) {
    const earlier = renamedFrom && skills.get(renamedFrom.name);
    // A skill that is renamed back closes a circle.
    if (earlier && !chain.some(({ name }) => name === earlier.name)) chain.push(earlier);
  }
  return chain.slice(1);
}
