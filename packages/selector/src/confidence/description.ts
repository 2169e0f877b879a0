import { crc32 } from "node:zlib";
import { hammingDistance, SIGN_WORDS } from "../meaning/sign-index.ts";
import { keywordTerms } from "../scoring/terms.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { withoutDisclaimers } from "../text/skill-text.ts";

/** The terms in which a skill describes itself. */
export interface DescriptionTerms {
  /** The terms of its summary, without sentences such as "Do not use for…". */
  claimed: Set<string>;
  /** Those of the summary's first sentence, which says what the skill does. */
  opening: string[];
  /** The remaining terms of its name and summary, which are not in `claimed`. */
  others: string[];
  /** One bit for each claimed term, by its hash. */
  fingerprint: Int32Array;
  /** How many of those bits are set. */
  fingerprintBits: number;
}

/** The share of two summaries' terms that they have in common when they are near-duplicates. */
const DUPLICATE_SHARE = 0.6;
/** A message restates a summary if it has this share of the first sentence's terms, */
const RESTATED_SHARE = 0.6;
/** and if this share of its own terms come from the skill's name and summary. */
const BORROWED_SHARE = 0.75;

const NO_BITS = new Int32Array(SIGN_WORDS);

const descriptions = new WeakMap<IndexedSkill, DescriptionTerms>();

/** Compares fingerprints and not sets of terms, since one selection tests a hundred pairs. */
export function areNearDuplicates(a: DescriptionTerms, b: DescriptionTerms): boolean {
  const unshared = hammingDistance(a.fingerprint, b.fingerprint, 0);
  return unshared < (1 - DUPLICATE_SHARE) * (a.fingerprintBits + b.fingerprintBits);
}

/** Whether a message with these terms says what the skill's summary does, and little else. */
export function restates(terms: ReadonlySet<string>, description: DescriptionTerms): boolean {
  const { claimed, opening, others } = description;
  if (terms.size < RESTATED_SHARE * opening.length) return false;
  const restated = opening.filter((term) => terms.has(term)).length;
  if (restated === 0 || restated < RESTATED_SHARE * opening.length) return false;
  const borrowed = [...terms].filter((term) => claimed.has(term) || others.includes(term));
  return borrowed.length >= BORROWED_SHARE * terms.size;
}

export function descriptionOf(skill: IndexedSkill): DescriptionTerms {
  const known = descriptions.get(skill);
  if (known) return known;
  const sentences = withoutDisclaimers(skill.summary);
  const claimed = keywordTerms(sentences);
  const fingerprint = fingerprintOf(claimed);
  const description = {
    claimed,
    fingerprint,
    fingerprintBits: hammingDistance(fingerprint, NO_BITS, 0),
    opening: [...keywordTerms(sentences.split("\n", 1)[0] ?? "")],
    others: [...keywordTerms(`${skill.name} ${skill.summary}`)].filter(
      (term) => !claimed.has(term),
    ),
  };
  descriptions.set(skill, description);
  return description;
}

function fingerprintOf(terms: Set<string>): Int32Array {
  const bits = new Int32Array(SIGN_WORDS);
  for (const term of terms) {
    const bit = crc32(term) % (32 * SIGN_WORDS);
    bits[bit >> 5] = (bits[bit >> 5] as number) | (1 << (bit & 31));
  }
  return bits;
}
