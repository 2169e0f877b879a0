import { catchRefusal, type Problem } from "@skillplane/contracts";
import type { FoundSkill } from "../find/found-skill.ts";
import { type ParsedSkill, readSkill } from "../read/read-skill.ts";

/** The skill, or why it is refused, whether that showed while finding or while reading it. */
export function readFound(found: FoundSkill): ParsedSkill | Problem {
  if ("problem" in found) return found.problem;
  return catchRefusal(() => readSkill(found.files, found));
}
