import { FITTED_MODEL } from "../confidence/model.ts";
import type { Vector, VectorLookup } from "../meaning/vectors.ts";
import { keywordsOf } from "../scoring/terms.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { everydayRarity } from "../text/everyday.ts";
import { withoutDisclaimers } from "../text/skill-text.ts";

/** What skills are compared by: a TF-IDF vector of unit length, and an embedding. */
export interface Signature {
  name: string;
  /** By term, the weightiest first. */
  words: Map<string, { spelling: string; weight: number }>;
  /** Its description and examples, as one vector. */
  meaning: Vector | undefined;
}

const NAME_WEIGHT = 2;
const EXAMPLE_WEIGHT = 0.3;
/** Smoothing: added to the number of skills, so that a word that all have keeps some weight. */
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
  const documentFrequencies = new Map<string, number>();
  for (const { words } of counted) {
    for (const term of words.keys())
      documentFrequencies.set(term, (documentFrequencies.get(term) ?? 0) + 1);
  }
  return counted.map(({ name, words, meaning }) => {
    let squares = 0;
    for (const [term, word] of words) {
      // The square root keeps one unique product name from hiding that two skills are alike.
      const rarity = Math.log(
        (skills.length + OTHER_SKILLS) / ((documentFrequencies.get(term) ?? 0) + 1),
      );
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
