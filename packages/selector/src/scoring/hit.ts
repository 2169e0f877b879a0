const FIELDS = ["content", "name", "summary", "whenToUse", "examples", "phrases"] as const;
export type IndexedField = (typeof FIELDS)[number];

/** A term's strength in one skill, and the field that it is credited to, packed in one integer. */
export type Hit = number;

export interface TermHit {
  term: string;
  hit: Hit;
}

const STRENGTH_BITS = 8;
export const FULL_STRENGTH = (1 << STRENGTH_BITS) - 1;
export const HIT_BITS = STRENGTH_BITS + 3;
export const HIT_MASK = (1 << HIT_BITS) - 1;

/** `strength` is from 0 to 1. */
export function packHit(field: IndexedField, strength: number): Hit {
  return (FIELDS.indexOf(field) << STRENGTH_BITS) | Math.round(strength * FULL_STRENGTH);
}

/** From 0 to `FULL_STRENGTH`. */
export function strengthOf(hit: Hit): number {
  return hit & FULL_STRENGTH;
}

/** For the hit of a penalty term: the factor, from 0 to 1, by which it multiplies a score. */
export function penaltyFactorOf(hit: Hit): number {
  return 1 - strengthOf(hit) / FULL_STRENGTH;
}

export function fieldOf(hit: Hit): IndexedField {
  return FIELDS[hit >> STRENGTH_BITS] ?? "content";
}

/** Whether the skill has the term in its name, summary or triggers, and not only in its content. */
export function isProminent(hit: Hit): boolean {
  return fieldOf(hit) !== "content";
}
