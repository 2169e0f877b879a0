import type { Scenario } from "@skillplane/contracts";
import { scenarioOf } from "@skillplane/skill-format";
import { similarPairs, wordsOf } from "./similarity.ts";

/** A body that is shorter than this, such as "To do.", says nothing of which skill it is. */
const MIN_BODY_WORDS = 5;

/** What a skill is recognised by after a rename. One that cannot be read has only a place. */
export interface Traits {
  name: string;
  place: string;
  scenarios?: readonly Scenario[] | undefined;
  summary?: string | undefined;
  content?: string | undefined;
}

type Match = (gone: Traits[], added: Traits[]) => [former: string, name: string][];

/** The ways to recognise a renamed skill, the most reliable first. */
const MATCHES: Match[] = [
  byUniqueKey(({ place }) => [place]),
  byUniqueKey(positiveScenariosOf),
  byUniqueKey(textsOf),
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

/** Pairs the skills that have a key in common, unless another on either side has it too. */
function byUniqueKey(keysOf: (skill: Traits) => string[]): Match {
  function soleOwners(skills: Traits[]): Map<string, string | null> {
    const owners = new Map<string, string | null>();
    for (const skill of skills) {
      for (const key of new Set(keysOf(skill))) {
        owners.set(key, owners.has(key) ? null : skill.name);
      }
    }
    return owners;
  }

  return (gone, added) => {
    const successors = soleOwners(added);
    return [...soleOwners(gone)].flatMap<[string, string]>(([key, former]) => {
      const name = successors.get(key);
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
  const isDistinctive = wordsOf(content).length >= MIN_BODY_WORDS;
  return [summary, isDistinctive ? content.trim() : ""].filter(Boolean);
}

function textByName(skills: Traits[]): Map<string, string> {
  return new Map(
    skills.map(({ name, summary = "", content = "" }) => [name, `${summary}\n${content}`]),
  );
}
