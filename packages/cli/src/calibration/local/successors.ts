import { existsSync } from "node:fs";
import { join } from "node:path";
import { isScenarioFile } from "@skillplane/skill-format";
import { findRenames, type Traits } from "../../renames/find-renames.ts";
import type { Repository } from "./repository.ts";

/** Today's name for each of the base's skills that still exists, be it renamed or unreadable. */
export function successorsOf(base: Repository, today: Repository): Map<string, string> {
  const successors = findRenames(onlyIn(base, today), onlyIn(today, base));
  for (const name of base.places.keys()) {
    if (successors.has(name)) continue;
    const remains = today.places.has(name) || hasScenarioFilesLeft(base, name, today);
    if (remains) successors.set(name, name);
  }
  return successors;
}

/** The skills whose names the other repository lacks. */
function onlyIn({ places, skills, scenarios }: Repository, other: Repository): Traits[] {
  const byName = new Map(skills.map((skill) => [skill.name, skill]));
  return [...places]
    .filter(([name]) => !other.places.has(name))
    .map(([name, place]) => ({
      name,
      place,
      scenarios: scenarios.filter(({ skill }) => skill === name),
      summary: byName.get(name)?.summary,
      content: byName.get(name)?.content,
    }));
}

/** A folder whose `SKILL.md` is lost or misnamed is found as no skill, but was not deleted. */
function hasScenarioFilesLeft(base: Repository, name: string, today: Repository): boolean {
  const folder = join(today.path, base.places.get(name) ?? "");
  const files = base.folders.get(name)?.files ?? [];
  return files.some((file) => isScenarioFile(file) && existsSync(join(folder, file.path)));
}
