import type { AppliedTerm } from "@skillplane/contracts";
import type { IndexedSkill } from "../scoring/types.ts";
import { type Token, tokenize } from "../text/lexicon.ts";

// Any skill may define terms, and each applies to every message, whichever skills it then helps.
// That way a glossary is versioned, gated and rolled back like all other triggers.

export interface Definition extends AppliedTerm {
  words: Token[];
}

const definitionsBySkill = new WeakMap<IndexedSkill, Map<string, Definition[]>>();

/** The index key that finds the skills whose glossary has a term starting with this folded word. */
export function definingTerm(firstWord: string): string {
  return `^${firstWord}`;
}

export function definingTermsOf(skill: IndexedSkill): string[] {
  return skill.triggers.glossary ? [...definitionsOf(skill).keys()].map(definingTerm) : [];
}

/** By the first word of their term. Sorted, since a store need not keep a map's order. */
export function definitionsOf(skill: IndexedSkill): Map<string, Definition[]> {
  const known = definitionsBySkill.get(skill);
  if (known) return known;
  const definitions = new Map<string, Definition[]>();
  const entries = Object.entries(skill.triggers.glossary ?? {});
  for (const [term, meaning] of entries.sort(([a], [b]) => (a < b ? -1 : 1))) {
    const words = tokenize(term);
    const first = words[0]?.lexeme.folded;
    if (first === undefined) continue;
    const definition = { term, meaning, skill: skill.name, words };
    definitions.set(first, [...(definitions.get(first) ?? []), definition]);
  }
  definitionsBySkill.set(skill, definitions);
  return definitions;
}
