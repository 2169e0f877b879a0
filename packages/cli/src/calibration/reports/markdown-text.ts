import { printable } from "../../terminal/output.ts";

/** GitHub drops a job summary of more than 1 MiB. */
const ITEMS_SHOWN = 50;

/** A heading with a list, or false if there is nothing to list. */
export function section(heading: string, items: string[], most = ITEMS_SHOWN): string | false {
  return items.length > 0 && `### ${heading}\n\n${listOf(items, most)}`;
}

export function listOf(items: string[], most: number, indent = ""): string {
  const more = items.length - most;
  const shown = more > 0 ? [...items.slice(0, most), `and ${more} more`] : items;
  return shown.map((item) => `${indent}- ${item}`).join("\n");
}

/** Backslashes would stop markup, but only a code span also stops links and @mentions. */
export function code(text: string): string {
  const line = printable(text.replace(/\s+/g, " "));
  const longest = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  return longest === 0 ? fence + line + fence : `${fence} ${line} ${fence}`;
}

/** Indented lines are code, whatever they hold. It must not follow a list, which would absorb it. */
export function codeBlock(text: string): string {
  return printable(text).replace(/^/gm, "    ");
}
