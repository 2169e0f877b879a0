import { termOf } from "./term.ts";
import { isUnspaced, splitUnspaced, type TermSpan } from "./unspaced.ts";

export interface Word extends TermSpan {
  /** Words with no punctuation or line end between them have the same number. */
  clause: number;
}

const LONGEST_WORD = 256;
/** `c++` and `c#` are words. */
const WORD = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,255}(?:(?:\+\+|#)(?![\p{L}\p{N}]))?/uy;

const GAP = 0;
const CLAUSE_BREAK = 1;
const PLAIN = 2;
/** A character such as `+` or `é`, for which the slower `WORD` regex has to decide. */
const UNCERTAIN = 3;

const ASCII_KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[a-z\d]/i.test(character)) return PLAIN;
  if (/[+#]/.test(character)) return UNCERTAIN;
  return /[.,;:!?|\n]/.test(character) ? CLAUSE_BREAK : GAP;
});

const HASH_MULTIPLIER = 0x9e3779b1;
const HASH_BITS = 18;
/** A cache of recent words' stems, by hash. A collision only costs stemming the word again. */
const recent = new Array<{ spelling: string; term: string } | undefined>(1 << HASH_BITS).fill(
  undefined,
);

export function splitWords(text: string): Word[] {
  const words: Word[] = [];
  forEachWord(text, (term, clause, start, end) => words.push({ term, start, end, clause }));
  return words;
}

export function countWords(text: string): number {
  let count = 0;
  forEachWord(text, () => count++);
  return count;
}

/** Much of an index's build time goes here, so a plain ASCII word is read without a regex. */
export function forEachWord(
  text: string,
  visit: (term: string, clause: number, start: number, end: number) => void,
): void {
  let clause = 0;
  let start = 0;
  while (start < text.length) {
    let end = start;
    let hash = 0;
    let kind = kindAt(text, end);
    while (kind === PLAIN && end - start < LONGEST_WORD) {
      hash = Math.imul(hash ^ text.charCodeAt(end), HASH_MULTIPLIER);
      kind = kindAt(text, ++end);
    }

    if (kind === UNCERTAIN) {
      for (const span of spansAt(text, start)) {
        visit(span.term, clause, span.start, span.end);
        end = span.end;
      }
    } else if (end > start) {
      visit(plainTerm(text.slice(start, end), hash), clause, start, end);
    } else if (kind === CLAUSE_BREAK) {
      clause++;
    }
    start = Math.max(end, start + 1);
  }
}

function kindAt(text: string, position: number): number {
  if (position >= text.length) return GAP;
  const code = text.charCodeAt(position);
  return code < ASCII_KINDS.length ? (ASCII_KINDS[code] ?? GAP) : UNCERTAIN;
}

function plainTerm(spelling: string, hash: number): string {
  const place = hash >>> (32 - HASH_BITS);
  const known = recent[place];
  if (known?.spelling === spelling) return known.term;
  const term = intern(termOf(spelling));
  recent[place] = { spelling: intern(spelling), term };
  return term;
}

function spansAt(text: string, start: number): TermSpan[] {
  WORD.lastIndex = start;
  const spelling = WORD.exec(text)?.[0];
  if (spelling === undefined) return [];
  if (isUnspaced(spelling)) return splitUnspaced(spelling, start);
  return [{ term: termOf(spelling), start, end: start + spelling.length }];
}

/** An interned copy, which compares quickly and does not keep its source text in memory. */
export function intern(text: string): string {
  return Object.keys({ __proto__: null, [text]: true })[0] ?? text;
}
