import type { SkillWithContent } from "@skillplane/contracts";

/** What each view of the skill page is given. */
export interface SkillProps {
  skill: SkillWithContent;
}

export interface ViewProps extends SkillProps {
  /** The version was purged after it was read. */
  isPurged: boolean;
}
