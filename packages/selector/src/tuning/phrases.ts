import type { CaseResult, Glossary } from "@skillplane/contracts";
import type { LoadedSkill } from "../planning/types.ts";
import { fallsShort } from "../scenarios/changes.ts";
import { isPair, keywordsOf, pairsOf } from "../scoring/terms.ts";
import type { View } from "../scoring/view.ts";
import { everydayRarity, isEnglishWord } from "../text/everyday.ts";
import { tokenize } from "../text/lexicon.ts";
import { NO_SKILL_REQUESTS } from "./no-skill-requests.ts";
import { nameInWords } from "./purpose.ts";
import type { LabelledMessage } from "./training-set.ts";

// A key phrase alone loads its skill, so adding one takes strong evidence.
const LEAST_MESSAGES = 3;
const LEAST_RARITY = 0.7;
const MOST_PHRASES = 3;
/** Fewer than for a phrase, since a glossary entry only adds the skill's name to a message. */
const LEAST_MESSAGES_FOR_TERM = 2;
const MOST_TERMS = 3;
/** Typed on any subject, but missing from the counts of spoken English. */
const CHAT_WORDS = new Set(
  "pls plz thx thnx ty asap btw fyi idk imo lol omg tbh nvm rn im ive dont doesnt isnt didnt eg ie".split(
    " ",
  ),
);
const JARGON = /^[a-z][a-z\d]{1,23}$/;

/** By phrase, the one skill whose messages contain it, or null if it also occurs elsewhere. */
export type PhraseOwners = ReadonlyMap<string, string | null>;

interface Recurring {
  /** Its terms, with a space between two. */
  key: string;
  phrase: string;
  messages: number;
  isMissed: boolean;
}

export function phraseOwners(results: readonly CaseResult[]): PhraseOwners {
  const owners = new Map<string, string | null>();
  for (const message of NO_SKILL_REQUESTS) {
    for (const key of phrasesIn(message).keys()) owners.set(key, null);
  }
  for (const { scenario } of results) {
    if (scenario.kind !== "selection") continue;
    for (const key of phrasesIn(scenario.message).keys()) {
      const isOwn =
        scenario.shouldSelect && (!owners.has(key) || owners.get(key) === scenario.skill);
      owners.set(key, isOwn ? scenario.skill : null);
    }
  }
  return owners;
}

/**
 * Key phrases and glossary entries for what recurs in a skill's messages, a missed one among them,
 * and in no others. A single word must not be English, describe another skill, or come only as
 * part of a pair.
 */
export function vocabularyFor(
  skill: LoadedSkill,
  wanted: readonly LabelledMessage[],
  owners: PhraseOwners,
  view: View<LoadedSkill>,
): { phrases: string[]; glossary: Glossary } {
  const all = recurringIn(wanted, owners);
  const pairs = all.filter(({ key, messages }) => isPair(key) && messages >= LEAST_MESSAGES);
  const standsAlone = ({ key, messages }: Recurring): boolean =>
    view.describedBy(key).every(({ name }) => name === skill.name) &&
    !pairs.some((pair) => pair.messages === messages && pair.key.split(" ").includes(key));
  const recurring = all.filter((one) => isPair(one.key) || standsAlone(one));
  const phrases = recurring
    .filter(({ messages }) => messages >= LEAST_MESSAGES)
    .slice(0, MOST_PHRASES)
    .map(({ phrase }) => phrase);
  const terms = recurring
    .filter(({ key, phrase }) => !isPair(key) && !phrases.includes(phrase))
    .filter(({ key }) => view.describedBy(key).length === 0)
    .slice(0, MOST_TERMS);
  const glossary = Object.fromEntries(terms.map(({ phrase }) => [phrase, nameInWords(skill)]));
  return { phrases, glossary };
}

/** The most frequent first. */
function recurringIn(wanted: readonly LabelledMessage[], owners: PhraseOwners): Recurring[] {
  const found = new Map<string, Recurring>();
  for (const { message, result } of wanted) {
    for (const [key, phrase] of phrasesIn(message)) {
      if (!owners.get(key)) continue;
      const uses = found.get(key) ?? { key, phrase, messages: 0, isMissed: false };
      uses.messages++;
      uses.isMissed ||= fallsShort(result);
      found.set(key, uses);
    }
  }
  return [...found.values()]
    .filter(({ messages, isMissed }) => isMissed && messages >= LEAST_MESSAGES_FOR_TERM)
    .sort((a, b) => b.messages - a.messages);
}

/** Each word of jargon, and each pair of uncommon words that stand side by side, by its terms. */
function phrasesIn(message: string): Map<string, string> {
  const pairs = pairsOf(keywordsOf(message), 1)
    .filter(
      ({ first, second }) =>
        second.start === first.end + 1 &&
        Math.min(everydayRarity(first.term), everydayRarity(second.term)) >= LEAST_RARITY,
    )
    .map(
      ({ term, first, second }) =>
        [term, message.slice(first.start, second.end).toLowerCase()] as const,
    );
  return new Map([...jargonIn(message), ...pairs]);
}

/** The words that are not English, in a message that mostly is. */
function jargonIn(message: string): (readonly [term: string, word: string])[] {
  const tokens = tokenize(message);
  const others = tokens.filter(({ lexeme }) => !isEnglishWord(lexeme.folded));
  if (2 * others.length > tokens.length) return [];
  return others
    .map(({ term, lexeme }) => [term, lexeme.spelling.toLowerCase()] as const)
    .filter(
      ([term, word]) => JARGON.test(word) && !CHAT_WORDS.has(word) && everydayRarity(term) === 1,
    );
}
