import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Scenario } from "@skillplane/contracts";
import { isScenarioFile, scenarioOf } from "@skillplane/skill-format";
import type { Repository } from "./repository.ts";

/** Today's name for each of the base's skills that still exists, be it renamed or unreadable. */
export function successorsOf(base: Repository, today: Repository): Map<string, string> {
  const successors = new Map<string, string>();
  const gone = new Set<string>();
  for (const name of base.places.keys()) {
    if (today.places.has(name)) successors.set(name, name);
    else gone.add(name);
  }

  const added = new Set([...today.places.keys()].filter((name) => !base.places.has(name)));
  for (const marksOf of [placeOf, positiveScenariosOf, textsOf]) {
    const owners = new Map(
      [...added].flatMap((name) => marksOf(today, name).map((mark) => [mark, name] as const)),
    );
    for (const name of gone) {
      const matches = marksOf(base, name).flatMap((mark) => owners.get(mark) ?? []);
      const successor = matches.find((match) => added.has(match));
      if (successor === undefined) continue;
      successors.set(name, successor);
      gone.delete(name);
      added.delete(successor);
    }
  }

  for (const name of gone) if (hasScenarioFilesLeft(base, name, today)) successors.set(name, name);
  return successors;
}

function placeOf({ places }: Repository, name: string): string[] {
  const place = places.get(name);
  return place === undefined ? [] : [place];
}

/**
 * What a skill's scenarios expect of it, to recognise it after a rename. Negative scenarios are
 * left out, since unrelated skills often share them.
 */
function positiveScenariosOf({ scenarios }: Repository, name: string): string[] {
  return scenarios
    .filter((scenario) => scenario.skill === name && !isNegative(scenario))
    .map((scenario) => scenarioOf("", scenario).id);
}

function isNegative(scenario: Scenario): boolean {
  return scenario.kind === "selection" && !scenario.shouldSelect;
}

function textsOf({ skills }: Repository, name: string): string[] {
  const skill = skills.find((other) => other.name === name);
  return skill ? [skill.summary, skill.content.trim()].filter(Boolean) : [];
}

/** A folder whose `SKILL.md` is lost or misnamed is found as no skill, but was not deleted. */
function hasScenarioFilesLeft(base: Repository, name: string, today: Repository): boolean {
  const folder = join(today.path, base.places.get(name) ?? "");
  const files = base.folders.get(name)?.files ?? [];
  return files.some(({ path }) => isScenarioFile(path) && existsSync(join(folder, path)));
}
