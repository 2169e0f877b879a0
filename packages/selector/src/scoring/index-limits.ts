import { limits } from "@skillplane/contracts";
import { strengthOf, type TermHit } from "./hit.ts";
import type { IndexedSkill } from "./types.ts";

// A skill could hold a megabyte of unique words, and each costs the index about 400 bytes. These
// limits bound the time and memory of one skill, and are far above what real ones need.

const CONTENT_CHARACTERS = 50_000;
const WHEN_TO_USE_CHARACTERS = 4000;
/** How much of each list of examples is split into words. Later ones match only as a whole. */
const EXAMPLE_CHARACTERS = 50_000;
const MOST_EXAMPLES = limits.scenariosPerSkill;
const MOST_PHRASES = 500;
const MOST_TERMS = 4000;

/** The part of a skill that is indexed. */
export function indexedPart(skill: IndexedSkill): IndexedSkill {
  const { examples, counterExamples, phrases } = skill.triggers;
  return {
    name: skill.name,
    summary: skill.summary,
    whenToUse: skill.whenToUse?.slice(0, WHEN_TO_USE_CHARACTERS),
    content: skill.content.slice(0, CONTENT_CHARACTERS),
    triggers: {
      examples: examples.slice(0, MOST_EXAMPLES),
      counterExamples: counterExamples.slice(0, MOST_EXAMPLES),
      phrases: phrases.slice(0, MOST_PHRASES),
    },
  };
}

/** The first examples, as many as are read for their words. */
export function examplesRead(examples: readonly string[]): string[] {
  const read: string[] = [];
  let room = EXAMPLE_CHARACTERS;
  for (const example of examples) {
    if (room <= 0) break;
    read.push(example.slice(0, room));
    room -= example.length;
  }
  return read;
}

/** Of terms that are equally strong, the earlier ones stay. */
export function strongestTerms(terms: TermHit[]): TermHit[] {
  if (terms.length <= MOST_TERMS) return terms;
  return terms.toSorted((a, b) => strengthOf(b.hit) - strengthOf(a.hit)).slice(0, MOST_TERMS);
}
