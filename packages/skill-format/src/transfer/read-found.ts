import { isProblem, type Problem } from "@skillplane/contracts";
import type { FoundSkill } from "../find/found-skill.ts";
import { readSkill, type Skill } from "../read/read-skill.ts";

/** The skill, or why it is refused, whether that showed while finding or while reading it. */
export function readFound(found: FoundSkill): Skill | Problem {
  if ("problem" in found) return found.problem;
  try {
    return readSkill(found.files, { folder: found.folder });
  } catch (error) {
    if (isProblem(error)) return error;
    throw error;
  }
}
