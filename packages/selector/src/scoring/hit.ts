const FIELDS = ["content", "name", "summary", "whenToUse", "examples", "phrases"] as const;
export type Field = (typeof FIELDS)[number];

/** How strongly a skill holds a term, and chiefly in which field, packed into one small integer. */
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
export function packHit(field: Field, strength: number): Hit {
  return (FIELDS.indexOf(field) << STRENGTH_BITS) | Math.round(strength * FULL_STRENGTH);
}

/** From 0 to `FULL_STRENGTH`. */
export function strengthOf(hit: Hit): number {
  return hit & FULL_STRENGTH;
}

/** The share of a score that is left by a doubt of this strength. */
export function keptBy(hit: Hit): number {
  return 1 - strengthOf(hit) / FULL_STRENGTH;
}

export function fieldOf(hit: Hit): Field {
  return FIELDS[hit >> STRENGTH_BITS] ?? "content";
}

export function isProminent(hit: Hit): boolean {
  return fieldOf(hit) !== "content";
}
