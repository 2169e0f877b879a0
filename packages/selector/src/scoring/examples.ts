import type { Triggers } from "@skillplane/contracts";
import { everydayRarity, isCourtesy } from "../text/everyday.ts";
import { FULL_STRENGTH, fieldOf, isProminent, packHit, strengthOf, type TermHit } from "./hit.ts";
import { examplesRead } from "./index-limits.ts";
import { isPair, keywordsOf, pairsOf } from "./terms.ts";
import { penaltyTerm } from "./triggers.ts";

/** An example with more keywords than this gives each one proportionally less weight. */
const EXAMPLE_KEYWORDS = 8;
const PAIR_REACH = 2;
const PAIR_BOOST = 1.3;
/** Beyond this many examples, a word needs more of them for the same strength. */
const USUAL_EXAMPLES = 12;
/** The number of examples with a word that gives it half of `MOST_STRENGTH`. */
const HALF_STRENGTH = 2;
const MOST_STRENGTH = 0.85;
/** Strength is scaled by n / (n + this) for n examples, since a few do not show which words matter. */
const FEW_EXAMPLES = 0.5;
/** For a word that is also in the skill's own text, only this share of the examples' strength counts. */
const REPEATED_SHARE = 0.4;

/** How many examples one counter-example outweighs. */
const COUNTER_WEIGHT = 0.5;
/** The largest share of a score that one word can take away, if all counter-examples have it. */
const MOST_PENALTY = 0.85;
/** A commoner word is never penalised, since it would recur in any set of messages. */
const LEAST_PENALISED_RARITY = 0.7;

interface Uses {
  /** How many of the messages have the term. */
  count: number;
  /** The same, with long messages counting less. */
  amount: number;
}

/** A skill's own words, reweighed by those of its examples and counter-examples. */
export function withExamples(own: TermHit[], triggers: Triggers): TermHit[] {
  const examples = examplesRead(triggers.examples);
  const counterExamples = examplesRead(triggers.counterExamples);
  if (examples.length + counterExamples.length === 0) return own;
  const wanted = usesIn(examples);
  const unwanted = usesIn(counterExamples);
  const taught = strengthsOf(wanted, examples.length);

  const hits = new Map(own.map(({ term, hit }) => [term, hit]));
  const reweighed = [...new Set([...hits.keys(), ...taught.keys()])].map((term) => {
    const hit = hits.get(term);
    const learnt = taught.get(term) ?? 0;
    const strength = hit === undefined ? learnt : blend(strengthOf(hit) / FULL_STRENGTH, learnt);
    const support = 1 + (wanted.get(term)?.count ?? 0);
    const trust = support / (support + COUNTER_WEIGHT * (unwanted.get(term)?.count ?? 0));
    return { term, hit: packHit(hit === undefined ? "examples" : fieldOf(hit), strength * trust) };
  });
  const isOwn = (term: string): boolean => wanted.has(term) || isProminent(hits.get(term) ?? 0);
  return [...reweighed, ...penaltiesOf(unwanted, counterExamples.length, isOwn)];
}

/** The words to penalise: those that recur in the counter-examples and are not the skill's own. */
function penaltiesOf(
  unwanted: Map<string, Uses>,
  messages: number,
  isOwn: (term: string) => boolean,
): TermHit[] {
  return [...unwanted].flatMap(([term, { count }]) => {
    const isTelling = count > 1 && !isPair(term) && everydayRarity(term) >= LEAST_PENALISED_RARITY;
    if (!isTelling || isOwn(term)) return [];
    return {
      term: penaltyTerm(term),
      hit: packHit("examples", (MOST_PENALTY * count) / (messages + 1)),
    };
  });
}

function blend(own: number, learnt: number): number {
  return Math.min(1, own + REPEATED_SHARE * learnt * (1 - own / 2));
}

function strengthsOf(uses: Map<string, Uses>, examples: number): Map<string, number> {
  const dilution = Math.max(1, examples / USUAL_EXAMPLES);
  const most = (MOST_STRENGTH * examples) / (examples + FEW_EXAMPLES);
  const strengths = new Map<string, number>();
  for (const [term, { amount }] of uses) {
    const weighed = ((isPair(term) ? PAIR_BOOST : 1) * amount) / dilution;
    strengths.set(term, (most * weighed) / (weighed + HALF_STRENGTH));
  }
  return strengths;
}

function usesIn(messages: readonly string[]): Map<string, Uses> {
  const uses = new Map<string, Uses>();
  for (const message of messages) {
    // By word frequency `pls` looks like a rare keyword, and would attract every message that has it.
    const words = keywordsOf(message).filter(({ term }) => !isCourtesy(term));
    const weight = Math.min(1, EXAMPLE_KEYWORDS / words.length);
    for (const term of new Set([...words, ...pairsOf(words, PAIR_REACH)].map(({ term }) => term))) {
      const { count = 0, amount = 0 } = uses.get(term) ?? {};
      uses.set(term, { count: count + 1, amount: amount + weight });
    }
  }
  return uses;
}
