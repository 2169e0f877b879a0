import type { OutputOf } from "../api/hooks.ts";

export type Skill = OutputOf<"getSkill">;

/** What each view of the skill page is given. */
export interface SkillProps {
  skill: Skill;
}
