// The model's byte-level BPE. Hugging Face's tokenizers take over a second and 200 MB to load its
// 413,540 merges. This needs none of them: as in tiktoken, whose vocabulary the model's comes from,
// the merge that gives the lowest token id is made first.
import { readFileSync } from "node:fs";
import { MAX_TOKENS } from "./identity.ts";
import { truncate } from "./truncate.ts";

const START_TOKEN = 179_934;
const END_TOKEN = 179_938;

// The pattern in tokenizer.json, in JavaScript's dialect, whose \s differs and which has no (?i:).
const SPACE = String.raw`\p{White_Space}`;
const PREFIX = String.raw`[^\r\n\p{L}\p{N}]?`;
const UPPER = String.raw`[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]`;
const LOWER = String.raw`[\p{Ll}\p{Lm}\p{Lo}\p{M}]`;
const CONTRACTION = "(?:'(?:[sSſtTmMdD]|[rRvV][eE]|[lL][lL]))?";
const PIECE = new RegExp(
  [
    `${PREFIX}${UPPER}*${LOWER}+${CONTRACTION}`,
    `${PREFIX}${UPPER}+${LOWER}*${CONTRACTION}`,
    String.raw`\p{N}{1,3}`,
    String.raw` ?[^${SPACE}\p{L}\p{N}]+[\r\n/]*`,
    String.raw`${SPACE}*[\r\n]+`,
    `${SPACE}+(?![^${SPACE}])`,
    `${SPACE}+`,
  ].join("|"),
  "gu",
);

const BYTE_CHARACTERS = byteCharacters();

export class Tokenizer {
  readonly #vocabulary: Record<string, number>;

  constructor(path: string) {
    // The file is pinned, so its layout is known. The vocabulary is a fifth of it.
    const file = readFileSync(path);
    const start = file.indexOf("{", file.indexOf('"vocab":'));
    const end = file.lastIndexOf("}", file.indexOf('"merges":', start)) + 1;
    this.#vocabulary = Object.setPrototypeOf(JSON.parse(file.toString("utf8", start, end)), null);
  }

  /** Text that spells a special token, such as `<|endoftext|>`, is ordinary text. */
  tokenize(text: string): number[] {
    const ids = [START_TOKEN];
    for (const [piece] of truncate(text).matchAll(PIECE)) {
      ids.push(
        ...this.#merge(Array.from(Buffer.from(piece), (byte) => BYTE_CHARACTERS[byte] ?? "")),
      );
      if (ids.length >= MAX_TOKENS) break;
    }
    return [...ids.slice(0, MAX_TOKENS - 1), END_TOKEN];
  }

  #merge(parts: string[]): number[] {
    const whole = this.#vocabulary[parts.join("")];
    if (whole !== undefined) return [whole];

    const idOfPair = (index: number): number => {
      const next = parts[index + 1];
      return (next === undefined ? undefined : this.#vocabulary[parts[index] + next]) ?? Infinity;
    };
    const pairs = parts.map((_, index) => idOfPair(index));
    for (let best = indexOfLowest(pairs); best >= 0; best = indexOfLowest(pairs)) {
      parts.splice(best, 2, `${parts[best]}${parts[best + 1]}`);
      pairs.splice(best, 2, idOfPair(best));
      if (best > 0) pairs[best - 1] = idOfPair(best - 1);
    }
    return parts.flatMap((part) => this.#vocabulary[part] ?? []);
  }
}

/** The index of the first lowest value, or -1 if none is finite. */
function indexOfLowest(values: number[]): number {
  let lowest = Infinity;
  let found = -1;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] as number;
    if (value < lowest) {
      lowest = value;
      found = index;
    }
  }
  return found;
}

/** How the vocabulary spells each byte: as itself if it is visible, and otherwise from U+0100 on. */
function byteCharacters(): string[] {
  let next = 0x100;
  return Array.from({ length: 256 }, (_, byte) => {
    const isVisible = (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte !== 0xad);
    return String.fromCharCode(isVisible ? byte : next++);
  });
}
