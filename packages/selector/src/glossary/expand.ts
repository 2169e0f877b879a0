import type { AppliedTerm } from "@skillplane/contracts";
import type { Passage } from "../query/passages.ts";
import { LONGEST_PASSAGE } from "../scoring/message-terms.ts";
import type { OverlayIndex } from "../scoring/overlay-index.ts";
import type { IndexedSkill } from "../scoring/types.ts";
import { isEverydayWord } from "../text/everyday.ts";
import { type Token, tokenize } from "../text/lexicon.ts";
import { compareNames } from "../text/order.ts";
import { type Definition, definingTerm, definitionsOf } from "./definitions.ts";

/** More meanings than this would drown the message's own words. */
const MOST_APPLIED = 5;

/** A message's passages with the glossary's meanings written into them. */
export interface Expansion {
  passages: Passage[];
  applied: AppliedTerm[];
}

export function expandTerms(passages: Passage[], index: OverlayIndex<IndexedSkill>): Expansion {
  if (!index.hasGlossary) return { passages, applied: [] };
  const applied = new Set<Definition>();
  const expanded = passages.map(({ role, text }) => ({
    role,
    text: text.length > LONGEST_PASSAGE ? text : expand(text, index, applied),
  }));
  return {
    passages: expanded,
    applied: Array.from(applied, ({ term, meaning, skill }) => ({ term, meaning, skill })),
  };
}

/** Adds each definition that it uses to `applied`. */
function expand(text: string, index: OverlayIndex<IndexedSkill>, applied: Set<Definition>): string {
  const tokens = tokenize(text);
  let expanded = "";
  let copied = 0;
  for (const [at, { start }] of tokens.entries()) {
    if (start < copied) continue;
    const room = MOST_APPLIED - applied.size;
    const found = definitionsAt(tokens, at, index)
      .filter((definition) => !applied.has(definition))
      .slice(0, room);
    if (!found[0]) continue;
    for (const definition of found) applied.add(definition);

    const typed = tokens.slice(at, at + found[0].words.length);
    const { end } = typed.at(-1) as Token;
    // The term stays only if some skill has its words. An unknown word would lower every score.
    const isKnown = typed.some(({ term }) => index.postingsOf(term));
    expanded += isKnown ? `${text.slice(copied, end)} ` : text.slice(copied, start);
    expanded += found.map(({ meaning }) => meaning).join(", ");
    copied = end;
  }
  return expanded + text.slice(copied);
}

/** The definitions of the longest term that starts at this token, by the name of their skill. */
function definitionsAt(
  tokens: readonly Token[],
  at: number,
  index: OverlayIndex<IndexedSkill>,
): Definition[] {
  const { folded } = (tokens[at] as Token).lexeme;
  const firstWords = folded.endsWith("s") ? [folded, folded.slice(0, -1)] : [folded];
  const found = firstWords
    .flatMap((word) =>
      index
        .skillsWith(definingTerm(word))
        .sort(compareNames)
        .flatMap((skill) => definitionsOf(skill).get(word) ?? []),
    )
    .filter(({ words }) => words.every((word, place) => isSpelling(word, tokens[at + place])));
  const longest = found.reduce((most, { words }) => Math.max(most, words.length), 0);
  return found.filter(({ words }) => words.length === longest);
}

/** Terms are not stemmed, or `xls` would match `XL`. A plural still matches. */
function isSpelling({ lexeme: term }: Token, token: Token | undefined): boolean {
  if (!token) return false;
  // `IT` and `SOW` are other words in lower case.
  const needsCapitals = /^\p{Lu}+$/u.test(term.spelling) && isEverydayWord(term.folded);
  const form = needsCapitals ? "spelling" : "folded";
  return token.lexeme[form] === term[form] || token.lexeme[form] === `${term[form]}s`;
}
