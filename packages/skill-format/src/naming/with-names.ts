import { Problem } from "@skillplane/contracts";
import type { FoundSkill } from "../find/found-skill.ts";
import type { Names } from "./name-skills.ts";

/** The skills of a tree that was named, each with its naming, and without the identical copies. */
export async function* withNames(
  found: AsyncIterable<FoundSkill>,
  names: Names,
): AsyncIterable<FoundSkill> {
  for await (const skill of found) {
    const named = names.get(skill.source);
    if (named && "copyOf" in named) continue;
    const { source, folder, path } = skill;
    yield named instanceof Problem
      ? { source, folder, path, problem: named }
      : { ...skill, naming: named?.naming };
  }
}
