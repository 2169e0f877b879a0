import { deriveName } from "@skillplane/contracts";

const MENTION = /(?<![\w$\\])\$(\p{L}[\p{L}\p{N}_-]{0,127})(?![\w-]| ?=|[([>])/gu;
const MOST_MENTIONS = 100;

/**
 * The names written as `$name` in a message. Variables in pasted code are passed over: those in
 * a code fence, in capitals, or being assigned, called or indexed.
 */
export function mentionedNames(message: string): string[] {
  if (!message.includes("$")) return [];
  const prose = message.split("```").filter((_, index) => index % 2 === 0);
  const names = new Set<string>();
  for (const [, written = ""] of prose.join("\n").matchAll(MENTION)) {
    if (!/^[A-Z0-9_]+$/.test(written)) names.add(deriveName(written));
    if (names.size === MOST_MENTIONS) break;
  }
  return [...names];
}
