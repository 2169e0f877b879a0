import type { CaseResult } from "@skillplane/contracts";
import { fallsShort } from "../scenarios/changes.ts";
import { keywordsOf, pairsOf } from "../scoring/terms.ts";
import { everydayRarity } from "../text/everyday.ts";
import type { LabelledMessage } from "./training-set.ts";

// A key phrase alone loads its skill, so adding one takes strong evidence.
const LEAST_MESSAGES = 3;
const LEAST_RARITY = 0.7;
const MOST_PHRASES = 3;

/** By phrase, the one skill whose messages contain it, or null if it also occurs elsewhere. */
export type PhraseOwners = ReadonlyMap<string, string | null>;

export function phraseOwners(results: readonly CaseResult[]): PhraseOwners {
  const owners = new Map<string, string | null>();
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

/** Two-word phrases that recur in a skill's messages, a missed one among them, and in no others. */
export function keyPhrases(wanted: readonly LabelledMessage[], owners: PhraseOwners): string[] {
  const found = new Map<string, { phrase: string; messages: number; isMissed: boolean }>();
  for (const { message, result } of wanted) {
    for (const [key, phrase] of phrasesIn(message)) {
      if (!owners.get(key)) continue;
      const uses = found.get(key) ?? { phrase, messages: 0, isMissed: false };
      uses.messages++;
      uses.isMissed ||= fallsShort(result);
      found.set(key, uses);
    }
  }
  return [...found.values()]
    .filter(({ messages, isMissed }) => isMissed && messages >= LEAST_MESSAGES)
    .sort((a, b) => b.messages - a.messages)
    .slice(0, MOST_PHRASES)
    .map(({ phrase }) => phrase);
}

/** Each pair of uncommon words that stand side by side, by its terms. */
function phrasesIn(message: string): Map<string, string> {
  const pairs = pairsOf(keywordsOf(message), 1).filter(
    ({ first, second }) =>
      second.start === first.end + 1 &&
      Math.min(everydayRarity(first.term), everydayRarity(second.term)) >= LEAST_RARITY,
  );
  return new Map(
    pairs.map(({ term, first, second }) => [
      term,
      message.slice(first.start, second.end).toLowerCase(),
    ]),
  );
}
