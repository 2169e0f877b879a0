import { parseTool } from "../skills/tool.ts";
import type { Policy } from "./policy.ts";

export interface Access {
  tools: string[];
  permissions: string[];
}

/** The tools and permissions that a policy does not authorise. Both are empty if it does. */
export function unauthorised(policy: Policy, { tools, permissions }: Access): Access {
  return {
    tools: refused(tools, policy.allowTools, policy.denyTools),
    permissions: refused(permissions, policy.allowPermissions, policy.denyPermissions),
  };
}

function refused(names: string[], allow: string[], deny: string[]): string[] {
  const [allowed, denied] = [allow.map(parse), deny.map(parse)];
  return [...new Set(names)].filter((name) => {
    const asked = parse(name);
    return (
      !allowed.some((pattern) => covers(pattern, asked)) ||
      denied.some((pattern) => overlaps(pattern, asked))
    );
  });
}

/** A pattern, and the literal pieces between its `*`s. */
interface Glob {
  text: string;
  pieces: string[];
}

type ToolPattern = [name: Glob, argument: Glob];

function parse(written: string): ToolPattern {
  const { name, argument } = parseTool(written);
  return [globOf(name), globOf(argument)];
}

function globOf(text: string): Glob {
  return { text, pieces: text.split("*") };
}

function covers(pattern: ToolPattern, asked: ToolPattern): boolean {
  return matches(pattern[0], asked[0]) && matches(pattern[1], asked[1]);
}

/** Asking for `Bash` or `mcp__*` also asks for whatever part of it is denied. */
function overlaps(pattern: ToolPattern, asked: ToolPattern): boolean {
  return intersects(pattern[0], asked[0]) && intersects(pattern[1], asked[1]);
}

function intersects(a: Glob, b: Glob): boolean {
  if (a.pieces.length === 1) return matches(b, a);
  if (b.pieces.length === 1) return matches(a, b);
  // With a `*` in each, some text fits both unless their starts or their ends disagree.
  const [startA = "", startB = ""] = [a.pieces[0], b.pieces[0]];
  const [endA = "", endB = ""] = [a.pieces.at(-1), b.pieces.at(-1)];
  return (
    (startA.startsWith(startB) || startB.startsWith(startA)) &&
    (endA.endsWith(endB) || endB.endsWith(endA))
  );
}

/** Matches each literal piece at its first occurrence, so it never backtracks. */
function matches({ pieces }: Glob, { text }: Glob): boolean {
  const [first = "", last = ""] = [pieces[0], pieces.at(-1)];
  if (pieces.length === 1) return text === first;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const piece of pieces.slice(1, -1)) {
    const found = text.indexOf(piece, at);
    if (found === -1) return false;
    at = found + piece.length;
  }
  return text.slice(at).endsWith(last);
}
