import { deriveName } from "@skillplane/contracts";
import { isUnspaced } from "../text/unspaced.ts";

const MENTION = /(?<![\w$\\])\$([\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,127})(?![\w-]| ?=|[([>])/gu;
const MOST_MENTIONS = 100;

type IsSkill = (name: string) => boolean;

/**
 * The names written as `$name` in a message. Variables in pasted code are passed over: those in
 * a code fence, in capitals, or being assigned, called or indexed. So are prices, such as `$5k`.
 */
export function mentionedNames(message: string, isSkill: IsSkill): string[] {
  if (!message.includes("$")) return [];
  const prose = message.split("```").filter((_, index) => index % 2 === 0);
  const names = new Set<string>();
  for (const [, written = ""] of prose.join("\n").matchAll(MENTION)) {
    if (!/^[A-Z0-9_]+$/.test(written)) names.add(deriveName(written));
    if (names.size === MOST_MENTIONS) break;
  }
  return [...names].flatMap(
    (name) => skillAtStart(name, isSkill) ?? (/^\d/.test(name) ? [] : name),
  );
}

/** Chinese and the like put no space after a name, so this takes the longest name that fits. */
function skillAtStart(text: string, isSkill: IsSkill): string | undefined {
  for (let end = text.length; end > 0; end--) {
    const mayEndHere = end === text.length || isUnspaced(text.charAt(end));
    if (mayEndHere && isSkill(text.slice(0, end))) return text.slice(0, end);
  }
  return undefined;
}
