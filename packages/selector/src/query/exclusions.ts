import { deriveName } from "@skillplane/contracts";

const WORD = String.raw`[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}`;
const QUOTE = "[\"'`“”‘’*]{0,2}";
const REFUSAL = String.raw`\b(?:without|(?:do not|don['’]?t|never|no need to|stop) (?:use|using|load|loading|run|apply|invoke|trigger)|avoid|skip|ignore|exclude|except|not|no|ohne|sans|sin|sem|senza|zonder)`;
const DETERMINER = "(?:the|your|my|our|this|that|any|den|die|das|le|la|el|o|il|de)";
const FILLER = String.raw`(?:\s(?:using|loading|with|via|${DETERMINER})){0,3}`;
/** What joins excluded names. A comma alone does not: "not $pdf, $slides" asks for `slides`. */
const CONJUNCTION = `,? (?:and|or|nor)(?: ${DETERMINER})? `;

/** "No, just use the pdf skill" asks for a skill, so these words are never part of a name. */
const NAME_WORD = String.raw`(?!(?:use|just|load|try|and|or|nor|${DETERMINER})\s)${WORD}`;
const SPELT_NAME = `${QUOTE}[$/]?${NAME_WORD}(?: ${NAME_WORD}){0,3}?${QUOTE}`;
/** `$name` or `/name`, and not the start of a path such as `/usr/bin` or `/notes.md`. */
const MARKED_NAME = String.raw`${QUOTE}(?:\$${WORD}|/${WORD}(?![\p{L}\p{N}_/-]|\.\w))${QUOTE}`;
const listOf = (item: string): string => `${item}(?:${CONJUNCTION}${item}){0,3}`;

/** "without the release notes skill", "skip the skill pdf" or "don't use $pdf or $slides". */
const EXCLUSION = new RegExp(
  String.raw`${REFUSAL}${FILLER}\s(?:${[
    `skill ${QUOTE}[$/]?(?<after>${WORD})${QUOTE}`,
    String.raw`(?<before>${listOf(SPELT_NAME)})[ -]skills?\b`,
    `(?<marked>${listOf(MARKED_NAME)})`,
  ].join("|")})`,
  "giu",
);
const BETWEEN_NAMES = new RegExp(CONJUNCTION, "iu");
/** "without pdf-tools". With no `$` and no word "skill", only a hyphenated name counts. */
const BARE_EXCLUSION = new RegExp(
  String.raw`\b(?:without(?: using)?|(?:do not|don['’]?t|never) use)(?: the)? ${QUOTE}([\p{L}\p{N}]{1,63}-${WORD})`,
  "giu",
);

const ANY_REFUSAL = new RegExp(REFUSAL, "iu");

export interface Exclusions {
  /** The names that the message rules out, whether or not any skill has them. */
  names: Set<string>;
  /** The message without the words that rule a skill out, which would otherwise match it. */
  rest: string;
}

export function exclusionsIn(message: string): Exclusions {
  const names = new Set<string>();
  if (!ANY_REFUSAL.test(message)) return { names, rest: message };
  let rest = "";
  let end = 0;
  for (const { 0: phrase, index, groups = {} } of message.matchAll(EXCLUSION)) {
    const list = groups.after ?? groups.before ?? groups.marked ?? "";
    for (const name of list.split(BETWEEN_NAMES)) names.add(deriveName(name));
    rest += message.slice(end, index);
    end = index + phrase.length;
  }
  for (const [, name = ""] of message.matchAll(BARE_EXCLUSION)) names.add(deriveName(name));
  return { names, rest: rest + message.slice(end) };
}
