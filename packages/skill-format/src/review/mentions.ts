// The paths that a Markdown file points its reader to.

import { decodeTypedPath, markdownLines } from "@skillplane/contracts";

export interface Mention {
  /** A `link` is Markdown's own. A `path` climbs with `..`, and stands in a sentence or a command. */
  kind: "link" | "path" | "plugin-root";
  target: string;
  /** It starts at the skill's folder, and not at that of the file. */
  isFromTop?: boolean;
  line: number;
}

const HAS_MENTION = /\]\(|\]:|\.\.\/|PLUGIN_ROOT/;
const CODE_SPAN = /``[^`]*``|`[^`]*`/g;
const LINK = /\]\( ?(?:<([^<>\n]{1,512})>|([^\s()<>[\]]{1,512})(?: "[^"]{0,200}")? ?\))/g;
const LINK_DEFINITION = /^ {0,3}\[[^\]^]{1,200}\]: +(\S{1,512})\s*(?:$|")/g;
/** A URL, a place on the page, an absolute path, or a pattern for the reader to fill in. */
const NOT_RELATIVE = /^([a-z][a-z\d+.-]*:|[#/~])|[{}$*]|\.\.\.|…/i;

const CLIMBING_PATH =
  /(?<![\w./~-])(\$\{?\w{0,20}SKILL_DIR\}?\/|\.\/)?(\.\.\/[\p{L}\p{N}_./{}-]+)/gu;
const PLUGIN_ROOT = /\$\{?(?:CLAUDE_|CODEX_|CURSOR_)?PLUGIN_ROOT\}?\/[\p{L}\p{N}_./-]+/gu;
/** Where skills keep what they share. Most other `../` paths are about the user's own project. */
const SHARED_FOLDER = /\/_?(assets|references?|resources|scripts|shared|skills|templates)\//;

export function* mentionsIn(markdown: string): Iterable<Mention> {
  if (!HAS_MENTION.test(markdown)) return;
  for (const [index, { line: text, fenced }] of markdownLines(markdown).entries()) {
    if (!HAS_MENTION.test(text)) continue;
    const line = index + 1;
    if (!fenced) for (const target of linksIn(text)) yield { kind: "link", target, line };
    for (const match of text.matchAll(CLIMBING_PATH)) {
      const [, start = "", path = ""] = match;
      const [target, isFromTop] = [withoutFullStop(path), start.startsWith("$")];
      const before = text.charAt(match.index - 1);
      if (isFromTop || isInstruction(target, before, fenced)) {
        yield { kind: "path", target, isFromTop, line };
      }
    }
    for (const [path] of text.matchAll(PLUGIN_ROOT)) {
      yield { kind: "plugin-root", target: withoutFullStop(path), line };
    }
  }
}

function linksIn(line: string): string[] {
  const prose = line.replace(CODE_SPAN, "code");
  return [...prose.matchAll(LINK), ...prose.matchAll(LINK_DEFINITION)]
    .map(([, bracketed, bare]) => bracketed ?? bare ?? "")
    .filter((target) => !NOT_RELATIVE.test(target))
    .map((target) => decodeTypedPath(target.replace(/[#?].*/, "")));
}

/** Whether the reader is meant to open or run the path. In a string or a sample link it is not. */
function isInstruction(path: string, before: string, fenced: boolean): boolean {
  if (/["'(]/.test(before)) return false;
  return SHARED_FOLDER.test(path) || (!fenced && /\.md$/i.test(path));
}

function withoutFullStop(path: string): string {
  return path.replace(/(?<=[^./])\.$/, "");
}
