import { deriveName, Problem } from "@skillplane/contracts";
import type { ParsedQuery } from "../query/query.ts";
import { isUnspaced } from "../text/unspaced.ts";
import { termsOnlyInMentions } from "./mention-terms.ts";
import { slashCommands } from "./slash-commands.ts";
import type { PlanSource } from "./types.ts";

const MENTION = /(?<![\w$\\])\$([\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,127})(?![\w-]| ?=|[([>])/gu;
const MOST_MENTIONS = 100;

type IsSkill = (name: string) => boolean;

/** The names that a message asks for as `$name` or `/name`. */
export interface Mentions {
  known: string[];
  /** The `$words` that are no skill's name. */
  unknown: string[];
  /** The terms that the message has only within the known names. */
  terms: ReadonlySet<string>;
}

export function mentionsIn(query: ParsedQuery, source: PlanSource): Mentions {
  const known: string[] = [];
  const unknown: string[] = [];
  const isSkill: IsSkill = (name) => source.view.get(name) !== undefined;
  for (const name of mentionedNames(query.message, isSkill)) {
    if (query.excluded.has(name)) continue;
    const skill = source.resolve(name);
    const isUnknown = skill instanceof Problem && skill.code === "not_found";
    (isUnknown ? unknown : known).push(name);
  }
  return { known, unknown, terms: termsOnlyInMentions(query.text, known) };
}

/**
 * The names written as `$name` or `/name` in a message. Those in a code fence or in capitals are
 * passed over, as pasted code.
 */
export function mentionedNames(message: string, isSkill: IsSkill): string[] {
  if (!message.includes("$") && !message.includes("/")) return [];
  const prose = message
    .split("```")
    .filter((_, index) => index % 2 === 0)
    .join("\n");
  // A word after a slash is most often a path or a client's own command, so only a skill's counts.
  const commands = namesAmong(slashCommands(prose)).flatMap(
    (name) => skillAtStart(name, isSkill) ?? [],
  );
  const variables = namesAmong(dollarWords(prose)).flatMap(
    (name) => skillAtStart(name, isSkill) ?? (isPrice(name) ? [] : name),
  );
  return [...new Set([...commands, ...variables])];
}

/** A variable that is being assigned, called or indexed is not among them. */
function* dollarWords(prose: string): Iterable<string> {
  for (const [, written = ""] of prose.matchAll(MENTION)) yield written;
}

/** As in `$5k`. */
function isPrice(name: string): boolean {
  return /^\d/.test(name);
}

function namesAmong(words: Iterable<string>): string[] {
  const names = new Set<string>();
  for (const written of words) {
    if (!/^[A-Z0-9_]+$/.test(written)) names.add(deriveName(written));
    if (names.size === MOST_MENTIONS) break;
  }
  return [...names];
}

/** Chinese and the like put no space after a name, so this takes the longest name that fits. */
function skillAtStart(text: string, isSkill: IsSkill): string | undefined {
  for (let end = text.length; end > 0; end--) {
    const mayEndHere = end === text.length || isUnspaced(text.charAt(end));
    if (mayEndHere && isSkill(text.slice(0, end))) return text.slice(0, end);
  }
  return undefined;
}
