import { deriveName } from "@skillplane/contracts";

const NAME = String.raw`[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}`;
const QUOTE = "[\"'`“”‘’]?";
const REFUSAL = String.raw`\b(?:without|(?:do not|don['’]?t|never|no need to|stop) (?:use|using|load|loading|run|apply|invoke|trigger)|avoid|skip|ignore|exclude|except|not|no|ohne|sans|sin|sem|senza|zonder)`;
const FILLER = "(?: (?:using|loading|with|via|the|your|that|den|die|das|le|la|el|o|il|de))*";

/** "without the release notes skill", "skip the skill pdf", "don't use $pdf" or "not pdf-tools". */
const EXCLUSION = new RegExp(
  `${REFUSAL}${FILLER} (?:${[
    `skill ${QUOTE}\\$?(?<after>${NAME})${QUOTE}`,
    `${QUOTE}\\$?(?<before>${NAME}(?: ${NAME}){0,3}?)${QUOTE}[ -]skill\\b`,
    `\\$(?<marked>${NAME})`,
  ].join("|")})`,
  "giu",
);
/** With nothing to mark it as a skill, only a hyphenated name after a plain refusal is taken for one. */
const BARE_EXCLUSION = new RegExp(
  String.raw`\b(?:without(?: using)?|(?:do not|don['’]?t|never) use)(?: the)? ${QUOTE}([\p{L}\p{N}]{1,63}-${NAME})`,
  "giu",
);

export interface Exclusions {
  /** The names of the skills that the message rules out. No skill need have them. */
  names: Set<string>;
  /** The message without the words that rule a skill out, which would otherwise match it. */
  rest: string;
}

export function exclusionsIn(message: string): Exclusions {
  const names = new Set<string>();
  let rest = "";
  let end = 0;
  for (const { 0: phrase, index, groups = {} } of message.matchAll(EXCLUSION)) {
    names.add(deriveName(groups.after ?? groups.before ?? groups.marked ?? ""));
    rest += message.slice(end, index);
    end = index + phrase.length;
  }
  for (const [, name = ""] of message.matchAll(BARE_EXCLUSION)) names.add(deriveName(name));
  return { names, rest: rest + message.slice(end) };
}
