import type { Scenario } from "@skillplane/contracts";
import { scenarioOf } from "@skillplane/skill-format";
import { similarPairs, wordsOf } from "./similarity.ts";

/** A body that is shorter than this, such as "To do.", says nothing of which skill it is. */
const TELLING_WORDS = 5;

/** What a skill is recognised by after a rename. One that cannot be read has only a place. */
export interface Traits {
  name: string;
  place: string;
  scenarios?: readonly Scenario[] | undefined;
  summary?: string | undefined;
  content?: string | undefined;
}

type Match = (gone: Traits[], added: Traits[]) => [former: string, name: string][];

/** The surest sign first. */
const MATCHES: Match[] = [
  bySharedMark(({ place }) => [place]),
  bySharedMark(positiveScenariosOf),
  bySharedMark(textsOf),
  (gone, added) => similarPairs(textByName(gone), textByName(added)),
];

/** The new name of each skill that is gone only because it was renamed, by its former name. */
export function findRenames(gone: Traits[], added: Traits[]): Map<string, string> {
  const renames = new Map<string, string>();
  const taken = new Set<string>();
  for (const match of MATCHES) {
    const pairs = match(
      gone.filter(({ name }) => !renames.has(name)),
      added.filter(({ name }) => !taken.has(name)),
    );
    for (const [former, name] of pairs) {
      if (renames.has(former) || taken.has(name)) continue;
      renames.set(former, name);
      taken.add(name);
    }
  }
  return renames;
}

/** Pairs the skills that have a mark in common, unless another on either side has it too. */
function bySharedMark(marksOf: (skill: Traits) => string[]): Match {
  function soleOwners(skills: Traits[]): Map<string, string | null> {
    const owners = new Map<string, string | null>();
    for (const skill of skills) {
      for (const mark of new Set(marksOf(skill))) {
        owners.set(mark, owners.has(mark) ? null : skill.name);
      }
    }
    return owners;
  }

  return (gone, added) => {
    const successors = soleOwners(added);
    return [...soleOwners(gone)].flatMap<[string, string]>(([mark, former]) => {
      const name = successors.get(mark);
      return former && name ? [[former, name]] : [];
    });
  };
}

/** Negative scenarios are left out, since unrelated skills often share them. */
function positiveScenariosOf({ scenarios = [] }: Traits): string[] {
  return scenarios
    .filter((scenario) => scenario.kind !== "selection" || scenario.shouldSelect)
    .map((scenario) => scenarioOf("", scenario).id);
}

function textsOf({ summary = "", content = "" }: Traits): string[] {
  const isTelling = wordsOf(content).length >= TELLING_WORDS;
  return [summary, isTelling ? content.trim() : ""].filter(Boolean);
}

function textByName(skills: Traits[]): Map<string, string> {
  return new Map(
    skills.map(({ name, summary = "", content = "" }) => [name, `${summary}\n${content}`]),
  );
}
