import { dot, type Vector } from "../meaning/vectors.ts";
import type { ParsedQuery } from "../query/query.ts";
import { everydayRarity, isStopTerm } from "../text/everyday.ts";
import { termOf } from "../text/term.ts";
import { splitWords } from "../text/words.ts";
import type { Features } from "./model.ts";

/** Words that stand for something said before. */
const REFERRING = termsOf(`it its that those them they one ones again instead also too same other
  another else previous earlier above last first second third rest more less`);

/** Words with which a reply opens. */
const REPLYING =
  termsOf(`yes yeah yep no nope ok okay sure thanks thank great good perfect nice cool
  fine right hmm oops sorry wait actually and but so then now also just only`);

/** Words about the form of an answer, whatever its subject. */
const REVISING = termsOf(`short shorter shorten long longer simpler simplify clearer formal casual
  friendlier tone detail elaborate expand continue proceed ahead redo retry undo revert rewrite
  rephrase reword change add remove drop delete keep swap replace rename move try fix wrong mean
  meant example version option step part section paragraph sentence line point bullet list table
  title format pls please`);

/** Words that typically open a new question or request, and not a follow-up. */
const OPENING = termsOf(
  "what who when where how which write tell recommend suggest find plan create",
);

/** "What about…" starts with a question word, but continues the earlier subject. */
const WHAT_ABOUT = /^(?:what|how) about\b/i;

/** Only this many words are read, since a longer message has a subject of its own. */
const MOST_WORDS_READ = 40;
const MOST_CHARACTERS_READ = 1000;

/** The features that tell a follow-up from a message that starts a new subject. */
export function followUpFeatures(
  { text: whole, passages }: ParsedQuery,
  meaning: { message: Vector; direction: Vector } | undefined,
): Features {
  const requests = passages.filter(({ role }) => role === "request");
  const text = (requests.length > 0 ? requests.map((one) => one.text).join(" ") : whole).slice(
    0,
    MOST_CHARACTERS_READ,
  );
  const terms = splitWords(text)
    .slice(0, MOST_WORDS_READ)
    .map(({ term }) => term);
  const subject = terms
    .filter(
      (term) => !isStopTerm(term) && ![REFERRING, REPLYING, REVISING].some((set) => set.has(term)),
    )
    .reduce((sum, term) => sum + everydayRarity(term), 0);
  return {
    bias: 1,
    subjectWords: Math.log1p(subject),
    refersBack: Number(terms.some((term) => REFERRING.has(term))),
    opensAsReply: Number(REPLYING.has(terms[0] ?? "")),
    opensAnew: Number(OPENING.has(terms[0] ?? "") && !WHAT_ABOUT.test(text)),
    revises: Number(terms.some((term) => REVISING.has(term))),
    meaning: meaning ? dot(meaning.message, meaning.direction) : 0,
  };
}

function termsOf(words: string): Set<string> {
  return new Set(words.split(/\s+/).map(termOf));
}
