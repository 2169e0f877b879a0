import { FITTED_MODEL } from "../confidence/model.ts";
import type { Vector, VectorLookup } from "../meaning/vectors.ts";
import { keywordsOf } from "../scoring/terms.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { everydayRarity } from "../text/everyday.ts";
import { withoutDisclaimers } from "../text/skill-text.ts";

/** The words by which a skill asks for messages, weighed so that their squares add up to 1. */
export interface Signature {
  name: string;
  /** By term, the weightiest first. */
  words: Map<string, { spelling: string; weight: number }>;
  /** Its description and examples, as one vector. */
  meaning: Vector | undefined;
}

const NAME_WEIGHT = 2;
const EXAMPLE_WEIGHT = 0.3;
/** Imagined skills, so that a word of both skills in a catalogue of two still has weight. */
const OTHER_SKILLS = 20;

export function signaturesOf(
  skills: readonly IndexedSkill[],
  vectors: VectorLookup | undefined,
): Signature[] {
  const counted = skills.map((skill) => ({
    name: skill.name,
    words: countWords(skill),
    meaning: vectors && FITTED_MODEL.space.embeddingOf(skill, vectors).centroid,
  }));
  const holders = new Map<string, number>();
  for (const { words } of counted) {
    for (const term of words.keys()) holders.set(term, (holders.get(term) ?? 0) + 1);
  }
  return counted.map(({ name, words, meaning }) => {
    let squares = 0;
    for (const [term, word] of words) {
      // Under a root, or one invented name would hide that the rest of two skills is the same.
      const rarity = Math.log((skills.length + OTHER_SKILLS) / ((holders.get(term) ?? 0) + 1));
      word.weight = Math.log1p(word.weight) * Math.sqrt(rarity) * everydayRarity(term);
      squares += word.weight ** 2;
    }
    for (const word of words.values()) word.weight /= Math.sqrt(squares) || 1;
    return {
      name,
      meaning,
      words: new Map([...words].sort(([, a], [, b]) => b.weight - a.weight)),
    };
  });
}

function countWords({ name, summary, whenToUse = "", triggers }: IndexedSkill): Signature["words"] {
  const words: Signature["words"] = new Map();
  const parts = [
    [name, NAME_WEIGHT],
    [withoutDisclaimers(summary), 1],
    [withoutDisclaimers(whenToUse), 1],
    [triggers.phrases.join("\n"), 1],
    [triggers.examples.join("\n"), EXAMPLE_WEIGHT],
  ] as const;
  for (const [text, weight] of parts) {
    for (const { term, start, end } of keywordsOf(text)) {
      const word = words.get(term);
      if (word) word.weight += weight;
      else words.set(term, { spelling: text.slice(start, end).toLowerCase(), weight });
    }
  }
  return words;
}
