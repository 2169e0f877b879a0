import type { ScenarioOwner } from "./read-scenarios.ts";

const OPPOSITES = [
  ["true", "false"],
  ["yes", "no"],
  ["t", "f"],
  ["y", "n"],
  ["1", "0"],
  ["should_trigger", "should_not_trigger"],
  ["trigger", "no_trigger"],
  ["positive", "negative"],
];
/** A value, and not a key. */
const LABEL_WORD = new RegExp(`\\b(?:${OPPOSITES.flat().join("|")})\\b(?!["']?\\s*:)`, "gi");
const EXPECTED_VALUE = /(\bexpect\w*["']?\s*:[ ]*)("[^"]*"|'[^']*'|\[[^\]]*\]|[^\s,}\]]+)/gi;

/** A row's text with one word turned into its opposite, in each way that might turn its label. */
export function* relabellings(row: string, { name, naming }: ScenarioOwner): Iterable<string> {
  const replaced = (at: number, old: string, word: string): string =>
    row.slice(0, at) + word + row.slice(at + old.length);

  for (const { 0: word, index } of row.matchAll(LABEL_WORD)) {
    yield replaced(index, word, oppositeOf(word));
  }
  const skill = JSON.stringify(naming?.writtenName ?? name);
  for (const { 1: key = "", 2: value = "", index } of row.matchAll(EXPECTED_VALUE)) {
    const words = value.startsWith("[") ? ["[]", `[${skill}]`] : ["null", skill];
    for (const word of words) yield replaced(index + key.length, value, word);
  }
}

/** In the same letter case. */
function oppositeOf(word: string): string {
  const lower = word.toLowerCase();
  const opposite =
    OPPOSITES.find((pair) => pair.includes(lower))?.find((one) => one !== lower) ?? "";
  if (word === lower) return opposite;
  if (word === word.toUpperCase()) return opposite.toUpperCase();
  return opposite.charAt(0).toUpperCase() + opposite.slice(1);
}
