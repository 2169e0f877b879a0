import {
  headVersion,
  isRejected,
  latestVersion,
  predecessorsOf,
  type Skill,
  type SkillLookup,
} from "@skillplane/catalogue";
import { Problem, type SkillEvent } from "@skillplane/contracts";

interface Rename {
  source: string;
  renamedFrom?: string | undefined;
}

/**
 * The skill that an upload takes the place of, if it is a rename. Once the new name is in use the
 * rename is done, so a repeated request carries nothing over again.
 */
export function predecessorOf(
  skills: SkillLookup,
  skill: Skill | undefined,
  { source, renamedFrom }: Rename,
): Skill | undefined | Problem {
  if (renamedFrom === undefined || (skill && !skill.archived && !skill.archival)) return undefined;
  const predecessor = skills.get(renamedFrom);
  if (predecessor?.source === source && renamedFrom !== skill?.name) return predecessor;
  const detail = `renamedFrom: the source "${source}" has no other skill named "${renamedFrom}".`;
  return new Problem("invalid_input", detail);
}

/**
 * The skill whose triggers a tree without its own inherits. If all versions of this one were
 * rejected, that is the one that it was renamed from, if any.
 */
export function triggerSource(skills: SkillLookup, skill: Skill | undefined): Skill | undefined {
  const chain = skill ? [skill, ...predecessorsOf(skills, skill)] : [];
  return chain.find((one) => !isRejected(latestVersion(one)));
}

/** Calibration carries the scenarios over when it reads `SkillRenamed`. Triggers are in the files. */
export function renameEvents(name: string, predecessor: Skill): SkillEvent[] {
  const from = { name: predecessor.name, number: headVersion(predecessor).number };
  const renamed: SkillEvent = { type: "SkillRenamed", data: { name, from } };
  const { team } = predecessor;
  if (team === undefined) return [renamed];
  return [renamed, { type: "SkillTeamAssigned", data: { name, team } }];
}
