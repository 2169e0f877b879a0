import { keywordsOf } from "../scoring/terms.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { withoutDisclaimers } from "../text/skill-text.ts";

/** The terms in which a skill describes itself. */
interface Description {
  /** Those of its summary, less what it disclaims. */
  claimed: Set<string>;
  /** Those of the summary's first sentence, which says what the skill does. */
  opening: string[];
  /** Those of its name and its disclaimers that are not claimed. */
  others: string[];
}

/** The share of two summaries' terms that they have in common when they are near-duplicates. */
const DUPLICATE_SHARE = 0.6;
/** A restatement has this share of the first sentence's terms, */
const RESTATED_SHARE = 0.6;
/** and takes this share of its own from the name and the summary. */
const BORROWED_SHARE = 0.75;

const descriptions = new WeakMap<IndexedSkill, Description>();

export function summaryLengthOf(skill: IndexedSkill): number {
  return descriptionOf(skill).claimed.size;
}

export function areNearDuplicates(a: IndexedSkill, b: IndexedSkill): boolean {
  const first = descriptionOf(a).claimed;
  const second = descriptionOf(b).claimed;
  let missesLeft = first.size - (DUPLICATE_SHARE * (first.size + second.size)) / 2;
  for (const term of first) {
    if (missesLeft < 0) break;
    if (!second.has(term)) missesLeft--;
  }
  return missesLeft >= 0 && first.size > 0;
}

/** Whether a message with these terms says what the skill's summary does, and little else. */
export function restates(terms: ReadonlySet<string>, skill: IndexedSkill): boolean {
  const { claimed, opening, others } = descriptionOf(skill);
  const restated = opening.filter((term) => terms.has(term)).length;
  if (restated === 0 || restated < RESTATED_SHARE * opening.length) return false;
  const borrowed = [...terms].filter((term) => claimed.has(term) || others.includes(term));
  return borrowed.length >= BORROWED_SHARE * terms.size;
}

function descriptionOf(skill: IndexedSkill): Description {
  const known = descriptions.get(skill);
  if (known) return known;
  const sentences = withoutDisclaimers(skill.summary);
  const claimed = termsOf(sentences);
  const description = {
    claimed,
    opening: [...termsOf(sentences.split("\n", 1)[0] ?? "")],
    others: [...termsOf(`${skill.name} ${skill.summary}`)].filter((term) => !claimed.has(term)),
  };
  descriptions.set(skill, description);
  return description;
}

function termsOf(text: string): Set<string> {
  return new Set(keywordsOf(text).map(({ term }) => term));
}
