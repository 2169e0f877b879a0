import { isStopTerm } from "../text/everyday.ts";
import { splitWords } from "../text/words.ts";
import { type Field, type Hit, packHit } from "./hit.ts";
import { triggerHits } from "./triggers.ts";
import type { IndexedSkill } from "./types.ts";

/** Every term of a skill. It depends on no other skill, so a change never touches the rest. */
export type Profile = ReadonlyMap<string, Hit>;

export function profileOf(skill: IndexedSkill): Profile {
  const fields: [Field, string, number, number][] = [
    ["name", skill.name, 2, 3],
    ["summary", skill.summary, 1, 40],
    ["whenToUse", skill.whenToUse ?? "", 1, 40],
    ["examples", skill.triggers.examples.join("\n"), 0.3, 80],
    ["content", skill.content, 0.15, 900],
  ];
  const found = new Map<string, { field: Field; amount: number }>();
  for (const [field, text, weight, usual] of fields) {
    const words = splitWords(text).filter(({ term }) => !isStopTerm(term));
    const amount = weight / (0.4 + (0.6 * words.length) / usual);
    for (const { term } of words) {
      const entry = found.get(term);
      if (entry) entry.amount += amount;
      else found.set(term, { field, amount });
    }
  }
  const profile = triggerHits(skill);
  for (const [term, { field, amount }] of found) {
    profile.set(term, packHit(field, amount / (amount + 2)));
  }
  return profile;
}
